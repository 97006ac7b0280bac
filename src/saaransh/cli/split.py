"""`saaransh split`: the sentences of a document."""

import json

import click

from saaransh.cli.flags import encoding_option, output_format, summary_options
from saaransh.cli.reading import read_and_tell
from saaransh.options import check
lazy from saaransh.files.documents.summaries import split_document


@click.command("split")
@click.argument("source", metavar="[FILE]", default="-")
@summary_options("lang")
@encoding_option
@output_format
def command(source: str, lang: str | None, encoding: str | None, output_format: str) -> None:
    """Print a document's sentences, one a line.

    FILE is plain text, Markdown, HTML, DOCX, PDF, a scan, subtitles or a URL. With none, or -,
    standard input is read. JSON adds the language and each sentence's offsets.

    \b
    Examples:
      saaransh split article.txt
      saaransh split report.pdf --lang ta --format json
    """
    check({"lang": lang})  # before waiting on standard input or a download
    lang, sentences = split_document(read_and_tell(source, encoding, lang), lang)
    if output_format == "json":
        rows = [sentence.to_dict() for sentence in sentences]
        click.echo(json.dumps({"lang": lang, "sentences": rows}, ensure_ascii=False))
    else:
        click.echo("\n".join(" ".join(sentence.text.split()) for sentence in sentences))
