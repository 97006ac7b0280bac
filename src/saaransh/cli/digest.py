"""`saaransh digest`: a day's articles, as one page of stories."""

from typing import Any

import click

from saaransh.cli.flags import encoding_option, summary_options
from saaransh.cli.table_flags import column_options
from saaransh.options import check, declared
lazy from saaransh.api import digest
lazy from saaransh.files.digest import form_of, write_digest
lazy from saaransh.files.digest.articles import InputFiles
lazy from saaransh.files.digest.wording import overview
lazy from saaransh.files.output import check_destination
lazy from saaransh.pipeline.workers import usable_cores


@click.command("digest")
@click.argument("sources", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "-o", "--output", required=True, metavar="FILE", help="The .html, .md or .json file to write."
)
@click.option("--top", type=click.IntRange(min=1), metavar="N", help="Only the N largest stories.")
@click.option("--title", default="News digest", metavar="T", help="The page's heading.")
@click.option(
    "--lang",
    metavar="L",
    help="The reader's language, for each story that has it (default: the story's commonest).",
)
@summary_options(*(name for name in declared() if name != "lang"))
@click.option(
    "--date-order",
    type=click.Choice(["dmy", "mdy"], case_sensitive=False),
    help="How to read 03/04/2026 (default: as the other dates show).",
)
@click.option(
    "--jobs", type=click.IntRange(min=1), metavar="N", help="Processes (default: one a core)."
)
@column_options("id", "text", "title", "date", "url", "lang")
@encoding_option
def command(
    sources: tuple[str, ...],
    output: str,
    top: int | None,
    title: str,
    date_order: Any,
    jobs: int | None,
    columns: dict[str, str | None],
    encoding: str | None,
    **options: Any,
) -> None:
    """Group articles into stories, within and across languages, and summarize each.

    INPUT is a table, a folder of documents, or one document. Copies are merged, and each sentence
    names its source. A length is for each story.

    \b
    Examples:
      saaransh digest monday.xlsx -o monday.html
      saaransh digest wires.csv clippings/ -o brief.md --top 20 --lang hi --words 50
    """
    check(options)
    form_of(output)
    jobs = jobs or usable_cores()
    inputs = InputFiles(sources, columns, encoding, jobs, _say)
    check_destination(output, [*inputs.files, options["model"]])
    made = digest(inputs.articles(), top=top, date_order=date_order, jobs=jobs, **options)
    write_digest(made, output, title=title)
    for note in made.notes:
        _say(note)
    if output != "-":
        _say(f"Wrote {output}: {'; '.join(overview(made))}.")


def _say(message: str) -> None:
    click.echo(message, err=True)
