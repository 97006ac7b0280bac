"""Flags that `evaluate` and `compare` share."""

from collections.abc import Callable
from typing import Any

import click

from saaransh.evaluation.rouge.profiles import PROFILES


def score_options[Command: Callable[..., Any]](command: Command) -> Command:
    flags = (
        click.option(
            "--profile",
            type=click.Choice(PROFILES, case_sensitive=False),
            default="default",
            help="Whose ROUGE: ours, the multilingual-rouge package's, or the rouge package's.",
        ),
        click.option("--bertscore", is_flag=True, help="Add BERTScore (needs the neural extra)."),
        click.option(
            "--bertscore-model",
            metavar="NAME",
            help="A hub name or folder (default: multilingual BERT). Implies --bertscore.",
        ),
        click.option(
            "--bertscore-layer", type=int, metavar="N", help="The layer to compare (default: 9)."
        ),
    )
    for flag in reversed(flags):
        command = flag(command)
    return command
