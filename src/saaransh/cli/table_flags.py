"""Flags that say how to read a table."""

from collections.abc import Callable
from typing import Any

import click

from saaransh.files.tables.names import OTHER_NAMES, USUAL_NAMES


def column_options[Command: Callable[..., Any]](*roles: str) -> Callable[[Command], Command]:
    """Add `--ROLE-column` for each role. The command gets one mapping, `columns`, for `Table`."""

    def collect(context: click.Context, flag: click.Parameter, name: Any) -> None:
        context.params.setdefault("columns", {})[str(flag.name).removesuffix("_column")] = name

    def decorate(command: Command) -> Command:
        for role in reversed(roles):
            usual = " or ".join(USUAL_NAMES.get(role) or OTHER_NAMES[role][:2])
            command = click.option(
                f"--{role}-column",
                metavar="NAME",
                expose_value=False,
                callback=collect,
                help=f"The {role} column (default: {usual}).",
            )(command)
        return command

    return decorate
