"""`saaransh compare`: the paper's experiment, for any methods and labelled tables."""

import json
import os
from collections.abc import Callable
from typing import Any

import click

from saaransh.cli.flags import encoding_option, summary_options
from saaransh.cli.score_flags import score_options
from saaransh.cli.table_flags import column_options
from saaransh.errors import OutputError
from saaransh.options import DEFAULT_METHOD, LENGTH_OPTIONS, declared
lazy from saaransh.evaluation.compare.study import Study, compare
lazy from saaransh.files.output import check_destination, replacing, write_table

_DEFAULT_METHODS = ",".join(dict.fromkeys(("lead", "paper", DEFAULT_METHOD)))
_OPTIONS = [name for name in declared() if name not in ("method", "query")]
_PASSED_ON = (
    "systems",
    "system_column",
    "baseline",
    "paper_variants",
    "by_length",
    "profile",
    "columns",
    "encoding",
    "bertscore",
    "bertscore_model",
    "bertscore_layer",
)


class _Lengths(click.ParamType[list[Any]]):
    name = "lengths"

    def __init__(self, kind: type) -> None:
        self._one: click.ParamType[Any] = click.FLOAT if kind is float else click.INT

    def convert(
        self, value: str, param: click.Parameter | None, ctx: click.Context | None
    ) -> list[Any]:
        return [self._one.convert(each, param, ctx) for each in value.split(",")]


def _length_options[Command: Callable[..., Any]](command: Command) -> Command:
    for name in reversed(LENGTH_OPTIONS):
        option = declared()[name]
        command = click.option(
            f"--{name}",
            type=_Lengths(option.kind),
            metavar=f"{option.metavar},...",
            help=option.description,
        )(command)
    return command


def _named_files(_: click.Context, __: click.Parameter, given: list[str]) -> dict[str, list[str]]:
    systems: dict[str, list[str]] = {}
    for each in given:
        name, _equals, path = each.partition("=")
        if not name.strip() or not path:
            raise click.BadParameter(f"{each!r} is not NAME=FILE, such as mine=summaries.csv.")
        # A shell leaves the ~ after a = alone.
        systems.setdefault(name.strip(), []).append(os.path.expanduser(path))
    return systems


@click.command("compare")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--methods", metavar="A,B", multiple=True, help=f"What to run (default: {_DEFAULT_METHODS})."
)
@click.option(
    "--system",
    "systems",
    metavar="NAME=FILE",
    multiple=True,
    callback=_named_files,
    help="Also score these summaries, joined on id, or run this trained model. Repeatable.",
)
@click.option("--system-column", metavar="NAME", help="The summary column of the systems' files.")
@click.option(
    "--baseline",
    metavar="NAME",
    default="lead",
    help="The method or system that the others are tested against (default: lead).",
)
@click.option("--paper-variants", is_flag=True, help="Run paper with both scopes and weightings.")
@click.option("--by-length", is_flag=True, help="Add a table for each band of article length.")
@click.option("--report", metavar="FILE.html", help="Also write a page with charts and examples.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "csv", "markdown", "latex"], case_sensitive=False),
    default="text",
    help="Output format (default: text).",
)
@click.option(
    "--measure",
    type=click.Choice(["f1", "precision", "recall"], case_sensitive=False),
    default="f1",
    help="What tables and charts show (default: f1). JSON and CSV hold all three.",
)
@score_options
@_length_options
@summary_options(*(name for name in _OPTIONS if name not in LENGTH_OPTIONS))
@column_options("id", "text", "title", "summary", "lang")
@encoding_option
def command(inputs: tuple[str, ...], report: str | None, measure: str, **flags: Any) -> None:
    """Compare methods and your own systems on tables of articles and reference summaries.

    Rows whose article or summary is missing or repeated are dropped and counted. Each method
    runs at its own default length unless one is given, and is tested against the baseline at the
    same. Several lengths, such as --words 40,60, are each run in turn.

    \b
    Examples:
      saaransh compare hindi_val.csv tamil_val.csv --report report.html
      saaransh compare val.csv --methods paper,lexrank --words 40,60 --format latex
      saaransh compare val.csv --system mt5=mt5.csv --system mine=model.npz --baseline mt5
      saaransh compare val.csv --methods paper --paper-variants --profile pypi-rouge
    """
    methods = ",".join(flags["methods"]).replace(",", " ").split() or _DEFAULT_METHODS.split(",")
    # Click gives False and () for a switch and a list that were not used.
    given = {
        name: flags[name] for name in _OPTIONS if flags[name] is not False and flags[name] != ()
    }
    if report is not None:
        if not report.lower().endswith((".html", ".htm")):
            raise OutputError(f"The report is a web page. Name it {report}.html.")
        own = [path for paths in flags["systems"].values() for path in paths]
        check_destination(report, [*inputs, *own, flags["model"]])
    passed = {name: flags[name] for name in _PASSED_ON}
    study = compare(inputs, methods=methods, **passed, **given)

    _print(study, measure, flags["output_format"])
    if report is not None:
        with replacing(report) as stream:
            stream.write(study.render("html", measure).encode(errors="replace"))
        click.echo(f"Wrote {report}.", err=True)


def _print(study: Study, measure: str, form: str) -> None:
    if form == "json":
        click.echo(json.dumps(study.to_dict(), ensure_ascii=False))
    elif form == "csv":
        records = study.records()
        write_table("-", list(records[0]), (list(record.values()) for record in records))
        click.echo("\n".join(study.notes(measure)), err=True)
    else:
        click.echo(study.render(form, measure))
