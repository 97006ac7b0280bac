"""`saaransh keywords`: the key words and phrases of a document."""

import json

import click

from saaransh.cli.flags import encoding_option, output_format, summary_options
from saaransh.cli.reading import read_and_tell
from saaransh.options import check
lazy from saaransh.api import keywords


@click.command("keywords")
@click.argument("source", metavar="[FILE]", default="-")
@click.option(
    "--top", type=click.IntRange(min=1), default=10, metavar="N", help="At most N (default: 10)."
)
@summary_options("lang")
@encoding_option
@output_format
def command(
    source: str, top: int, lang: str | None, encoding: str | None, output_format: str
) -> None:
    """Print a document's key words and phrases, the best first.

    FILE is any document that `summarize` reads. With none, or -, standard input is read.

    \b
    Examples:
      saaransh keywords article.txt
      saaransh keywords report.pdf --top 25 --format json
    """
    check({"lang": lang})  # before waiting on standard input or a download
    found = keywords(read_and_tell(source, encoding, lang).text, top=top, lang=lang)
    if output_format == "json":
        click.echo(json.dumps({"keywords": found}, ensure_ascii=False))
    elif found:
        click.echo("\n".join(found))
    else:
        click.echo("The text has only stop words and numbers, so it has no keywords.", err=True)
