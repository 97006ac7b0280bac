"""Flags that several commands share."""

from collections.abc import Callable
from typing import Any

import click

from saaransh.options import declared


def format_option[Command: Callable[..., Any]](*formats: str) -> Callable[[Command], Command]:
    return click.option(
        "--format",
        "output_format",
        type=click.Choice(formats, case_sensitive=False),
        default="text",
        help="Output format (default: text).",
    )


output_format = format_option("text", "json")
encoding_option = click.option(
    "--encoding", metavar="NAME", help="The input's encoding, such as cp1252 (default: detected)."
)


def summary_options[Command: Callable[..., Any]](*names: str) -> Callable[[Command], Command]:
    """Add the named options of a summary, or all of them, as flags.

    Their values are checked by the library, so that every door gives the same message.
    """

    def decorate(command: Command) -> Command:
        for name in reversed(names or list(declared())):
            option = declared()[name]
            command = click.option(
                f"--{name.replace('_', '-')}",
                type=str if option.kind is list else option.kind,
                is_flag=option.kind is bool,
                multiple=option.kind is list,
                metavar=f"[{'|'.join(option.choices)}]" if option.choices else option.metavar,
                help=option.description,
            )(command)
        return command

    return decorate
