"""`saaransh summarize`: one summary of one or several documents."""

import json
from typing import Any

import click

from saaransh.cli.flags import encoding_option, output_format, summary_options
from saaransh.cli.reading import read_and_tell
from saaransh.options import check
lazy from saaransh.api import summarize, summarize_documents
lazy from saaransh.results import Summary


@click.command("summarize")
@click.argument("sources", metavar="[FILE]...", nargs=-1)
@summary_options()
@click.option("--title", metavar="T", help="The headline (default: the document's own).")
@encoding_option
@output_format
def command(
    sources: tuple[str, ...],
    title: str | None,
    encoding: str | None,
    output_format: str,
    **options: Any,
) -> None:
    """Summarize a document, or several as one.

    FILE is plain text, Markdown, HTML, DOCX, PDF or a URL. With none, or -, standard input is
    read. With several, each sentence names its source.

    \b
    Examples:
      saaransh summarize article.txt --words 50
      saaransh summarize report.pdf --sentences 5 --query "बजट"
      saaransh summarize monday.txt tuesday.html --format json
    """
    check(options)  # before waiting on standard input or a download
    documents = [
        read_and_tell(source, encoding, options["lang"]) for source in dict.fromkeys(sources or "-")
    ]
    if title is None:
        title = " ".join(dict.fromkeys(d.title for d in documents if d.title))
    if len(documents) == 1:
        summary = summarize(documents[0].text, title=title, **options)
    else:
        summary = summarize_documents({d.name: d.text for d in documents}, title=title, **options)

    if summary.error:
        click.echo(summary.error, err=True)
    elif summary.query_matched is False:
        click.echo("The query matched nothing that fits, so this is the plain summary.", err=True)
    if output_format == "json":
        click.echo(json.dumps(summary.to_dict(), ensure_ascii=False))
    else:
        click.echo(summary.text if len(documents) == 1 else _with_sources(summary))


def _with_sources(summary: Summary) -> str:
    """A line a sentence, each followed by its document's name."""
    return "\n".join(
        f"{summary.text if summary.truncated else ' '.join(s.text.split())} [{s.source}]"
        for s in summary.sentences
        if s.selected
    )
