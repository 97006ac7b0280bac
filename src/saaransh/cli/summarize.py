"""`saaransh summarize`: one summary of one or several documents."""

import json
from typing import Any

import click

from saaransh.cli.flags import encoding_option, format_option, summary_options
from saaransh.cli.outline_text import as_markdown, as_text, place_of
from saaransh.cli.reading import read_and_tell
from saaransh.errors import OptionError
from saaransh.options import check
lazy from saaransh.files.documents.summaries import outline, summarize_read
lazy from saaransh.results import Outline, Summary


@click.command("summarize")
@click.argument("sources", metavar="[FILE]...", nargs=-1)
@summary_options()
@click.option("--title", metavar="T", help="The headline (default: the document's own).")
@click.option("--outline", "as_outline", is_flag=True, help="Summarize section by section.")
@encoding_option
@format_option("text", "markdown", "json")
def command(
    sources: tuple[str, ...],
    title: str | None,
    as_outline: bool,
    encoding: str | None,
    output_format: str,
    **options: Any,
) -> None:
    """Summarize a document, or several as one.

    FILE is plain text, Markdown, HTML, DOCX, PDF, a scan, subtitles or a URL. With none, or -,
    standard input is read. With several, each sentence names its source.

    \b
    Examples:
      saaransh summarize article.txt --words 50
      saaransh summarize report.pdf --sentences 5 --query "बजट"
      saaransh summarize report.docx --outline --format markdown
      saaransh summarize monday.txt tuesday.html --format json
    """
    check(options)  # before waiting on standard input or a download
    sources = tuple(dict.fromkeys(sources or "-"))
    if as_outline and len(sources) > 1:
        raise OptionError("--outline is for one document. Give one FILE, or leave it out.")
    if output_format == "markdown" and not as_outline:
        raise OptionError("--format markdown is for an outline. Add --outline, or leave it out.")
    documents = [read_and_tell(source, encoding, options["lang"]) for source in sources]
    result: Outline | Summary
    if as_outline:
        result = outline(documents[0], title=title, **options)
        shown = as_markdown(result) if output_format == "markdown" else as_text(result)
        if result.left_out:
            note = f"The length has no room for {result.left_out:,} of the sections. Allow more."
            click.echo(note, err=True)
    else:
        result = summarize_read(documents, title=title, **options)
        shown = result.text if len(documents) == 1 else _with_sources(result)

    if isinstance(result, Summary) and result.error:
        click.echo(result.error, err=True)
    elif result.query_matched is False:
        click.echo("The query matched nothing, or too little to count as an answer.", err=True)
    elif result.query_matched is None and options["query"] is not None:
        click.echo("The query is empty, so this is the plain summary.", err=True)
    click.echo(
        json.dumps(result.to_dict(), ensure_ascii=False) if output_format == "json" else shown
    )


def _with_sources(summary: Summary) -> str:
    """A line a sentence, each followed by its document's name and its place there."""
    lines = []
    for sentence in (each for each in summary.sentences if each.selected):
        words = summary.text if summary.truncated else " ".join(sentence.text.split())
        place = filter(None, (sentence.source, *place_of(sentence), sentence.section))
        lines.append(f"{words} [{', '.join(place)}]")
    return "\n".join(lines)
