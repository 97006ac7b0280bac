"""The `saaransh` command. Each subcommand is the `command` of a module here."""

import io
import os
import sys
from importlib import import_module
from typing import NoReturn

import click

from saaransh.errors import SaaranshError
from saaransh.version import __version__

# Imported only when it runs, so that a command pays for no other.
_COMMAND_MODULES = {
    "summarize": "summarize",
    "batch": "summarize_rows",
    "digest": "digest",
    "split": "split",
    "keywords": "keywords",
    "evaluate": "evaluate",
    "compare": "compare",
    "train": "train",
    "serve": "serve",
    "mcp": "mcp",
}


class _LazyGroup(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        module = _COMMAND_MODULES.get(cmd_name)
        return import_module(f"saaransh.cli.{module}").command if module else None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="saaransh")
def saaransh() -> None:
    """Summarize text in Indian languages by picking its key sentences.

    \b
    Examples:
      saaransh summarize article.txt --words 50
      saaransh batch articles.csv -o summaries.csv
      saaransh evaluate summaries.csv references.csv
    """


def main() -> None:
    # Our matrices are too small to gain from threads, and starting them delays NumPy's import.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    try:
        sys.exit(saaransh.main(prog_name="saaransh", standalone_mode=False))
    except click.exceptions.NoArgsIsHelpError as error:
        error.show()
        sys.exit(error.exit_code)
    except click.UsageError as error:
        command = error.ctx.command_path if error.ctx else "saaransh"
        _fail(f"{error.format_message()} See '{command} --help'.", error.exit_code)
    except click.Abort:
        _fail("Interrupted.", 130)
    except (SaaranshError, OSError, click.ClickException) as error:
        _fail(str(error), 1)


def _fail(message: str, status: int) -> NoReturn:
    click.echo(f"Error: {' '.join(message.splitlines())}", err=True)
    sys.exit(status)
