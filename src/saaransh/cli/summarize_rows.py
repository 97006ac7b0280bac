"""`saaransh batch`: a summary for each row of a table, or each document of a folder."""

import os
import signal
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext
from typing import Any

import click
lazy from tqdm import tqdm

from saaransh.cli.flags import encoding_option, summary_options
from saaransh.cli.table_flags import column_options
from saaransh.errors import InputError, OutputError, WorkerError
from saaransh.options import check
from saaransh.version import __version__
lazy from saaransh.files.batch import Report, summarize_table
lazy from saaransh.files.folder import Folder, is_parquet_folder
lazy from saaransh.files.journal import PARTIAL
lazy from saaransh.files.output import is_refusal
lazy from saaransh.files.report import Cases
lazy from saaransh.files.tables import Table
lazy from saaransh.methods import method_of
lazy from saaransh.pipeline.workers import usable_cores


@click.command("batch")
@click.argument("source", metavar="INPUT")
@click.option("-o", "--output", required=True, metavar="OUTPUT", help="The table to write, or -.")
@summary_options()
@click.option(
    "--jobs",
    type=click.IntRange(min=1),
    metavar="N",
    help="Processes (default: one a core; one for a neural method).",
)
@click.option(
    "--resume", is_flag=True, help="Finish a stopped run, and refuse if anything changed."
)
@click.option("--keywords", type=click.IntRange(min=1), metavar="N", help="Add up to N keywords.")
@click.option(
    "--query-column", metavar="NAME", help="Steer each row toward its question in this column."
)
@click.option(
    "--group-by", metavar="NAME", help="One summary for the rows that share this column's value."
)
@click.option("--date-column", metavar="NAME", help="Orders a group (default: date or published).")
@click.option(
    "--date-order", type=click.Choice(["dmy", "mdy"]), help="How to read a date such as 03/04/2026."
)
@click.option("--submission", is_flag=True, help="Write a checked entry for the ILSUM task.")
@click.option("--details", is_flag=True, help="Add the columns lang, offsets, truncated and error.")
@click.option("--keep-columns", is_flag=True, help="Keep the input's other columns.")
@click.option(
    "--no-formula-guard",
    is_flag=True,
    help="In CSV and TSV, put no ' before text that starts with = + - or @.",
)
@column_options("id", "text", "title", "lang")
@encoding_option
def command(
    source: str,
    output: str,
    jobs: int | None,
    no_formula_guard: bool,
    columns: dict[str, str | None],
    encoding: str | None,
    **settings: Any,
) -> None:
    """Summarize each row of a table, or each document of a folder.

    INPUT and OUTPUT are CSV, TSV, JSON, JSON Lines (each perhaps compressed), XLSX or Parquet, by
    their extension; - is standard input or output. INPUT may also be XLS, XLSM or ODS. OUTPUT has
    the columns id and summary, and a row for each row of INPUT, in order.

    \b
    Examples:
      saaransh batch articles.csv -o summaries.csv
      saaransh batch news.xlsx -o short.xlsx --words 40 --keep-columns
      saaransh batch crawl.jsonl.gz -o out.parquet --text-column body --resume
      saaransh batch news.csv -o stories.csv --group-by story --keywords 5
      saaransh batch reports/ -o summaries.csv --details
    """
    # Each process of a neural method would load an encoder, and one already uses every core.
    neural = method_of(check({"method": settings["method"]})).neural
    jobs = jobs or (1 if neural else usable_cores())
    table = (
        _open_folder(source, encoding, jobs, settings["lang"])
        if source != "-" and os.path.isdir(source) and not is_parquet_folder(source)
        else Table(source, wants=tuple(columns), columns=columns, encoding=encoding)
    )
    with _offering_resume(output), _progress_bar() as progress:
        report = summarize_table(
            table,
            output,
            jobs=jobs,
            guard_formulas=not no_formula_guard,
            progress=progress,
            **settings,
        )
    _tell(report, output)
    if settings["submission"]:
        _say("Checked: every id has a summary, of 75 words at most.")


def _open_folder(path: str, encoding: str | None, jobs: int, lang: str | None) -> Folder:
    folder = Folder(path, encoding=encoding, jobs=jobs, lang=lang, tell=_say)
    if folder.other_files:
        _say(f"Left out {_counted(folder.other_files, 'file')} of other formats.")
    return folder


@contextmanager
def _offering_resume(output: str) -> Iterator[None]:
    # Ending as Ctrl-C does saves the last rows and removes the scratch files.
    usual = signal.signal(signal.SIGTERM, signal.default_int_handler)
    try:
        yield
    except (KeyboardInterrupt, WorkerError, OutputError, InputError) as error:
        if os.path.exists(output + PARTIAL) and not is_refusal(error):
            if isinstance(error, InputError):
                raise InputError(
                    f"{error} The finished rows are saved for the next run."
                ) from error
            _say("The finished rows are saved. To go on, run this again with --resume.")
        raise
    finally:
        signal.signal(signal.SIGTERM, usual)


@contextmanager
def _progress_bar() -> Iterator[Callable[[int, float], None] | None]:
    if not sys.stderr.isatty():
        yield None
        return
    layout = "{percentage:3.0f}%|{bar}| {desc} [{elapsed}<{remaining}]"
    with tqdm(total=1.0, bar_format=layout, leave=False, miniters=0) as bar:

        def show(rows: int, share: float) -> None:
            bar.set_description_str(_counted(rows, "row"), refresh=False)
            bar.update(share - bar.n)

        yield show


def _tell(report: Report, output: str) -> None:
    if report.reading:
        _say(report.reading)
    noun = "group" if report.members else "row"
    if output != "-":
        members = f", from {_counted(report.members, 'row')}," if report.members else ""
        earlier = f" ({report.resumed:,} from the earlier run)" if report.resumed else ""
        _say(f"Wrote {_counted(report.rows, noun)}{members} to {output}{earlier}.")
    if report.resumed and report.earlier_version:
        versions = f"{report.earlier_version} and {__version__}"
        _say(f"The rows come from two versions of Saaransh, {versions}.")
    _list(report.ungrouped, "row", "had no group and got a summary each")
    _list(report.left_out, "row", "added nothing to a group's summary")
    _list(report.undated, "row", "had a date that was not used")
    empty = Cases(report.empty, [(line, key, "") for line, key in report.first_empty])
    _list(empty, noun, "had no article and got an empty summary")
    failed = Cases(report.failed, report.first_failed)
    _list(failed, noun, "could not be used and got an empty summary")
    if report.failed > len(report.first_failed):
        _say(f"  With --details, the output gives the cause for every {noun}.")
    _list(report.filled, noun, "got the headline in place of a summary")
    _list(report.unasked, noun, "had no query and got a plain summary")
    if report.unmatched:
        rows = _counted(report.unmatched, noun)
        _say(f"The query matched nothing in {rows}, or too little to count as an answer.")


def _list(cases: Cases, noun: str, what: str) -> None:
    """On one line, or a line for each if they have causes."""
    opening = f"{_counted(cases.count, noun)} {what}:"
    if any(cause for _, _, cause in cases.first):
        _say(opening)
        for line, key, cause in cases.first:
            _say(f"  {_place(line, key)}: {cause}")
    elif cases.count:
        places = ", ".join(_place(line, key) for line, key, _ in cases.first)
        _say(f"{opening} {places}{', ...' if cases.count > len(cases.first) else '.'}")


def _place(line: int, key: str) -> str:
    return f"line {line}" if line else repr(key)


def _counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def _say(message: str) -> None:
    with tqdm.external_write_mode(sys.stderr) if sys.stderr.isatty() else nullcontext():
        click.echo(message, err=True)
