"""`saaransh train`: fit the model to labelled tables."""

import os
from typing import Any

import click
lazy from tabulate import tabulate

from saaransh.cli.flags import encoding_option
from saaransh.cli.table_flags import column_options
from saaransh.errors import OptionError, OutputError, require
from saaransh.options import MethodName, Options, declared
lazy from saaransh.evaluation.dataset import read_dataset
lazy from saaransh.evaluation.seen import remember, row_hashes, seen_by
lazy from saaransh.files.output import check_destination, is_stream, replacing
lazy from saaransh.model.encoder import DEFAULT_ENCODER
lazy from saaransh.model.storage import save_model
lazy from saaransh.training.fitting import fit
lazy from saaransh.training.lessons import suited_cap
lazy from saaransh.training.trial import Split, score_rows, split_rows


@click.command("train")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option("-o", "--output", metavar="MODEL", required=True, help="The model file to write.")
@click.option(
    "--method",
    type=click.Choice(declared()["model"].methods, case_sensitive=False),
    help="The method to train for (default: coverage, or hybrid with --encoder).",
)
@click.option(
    "--encoder", metavar="NAME", help="For hybrid: a hub name or folder (default: LaBSE)."
)
@click.option("--seed", type=click.IntRange(0), default=0, metavar="N", help="Default: 0.")
@column_options("text", "title", "summary", "lang")
@encoding_option
def command(inputs: tuple[str, ...], output: str, seed: int, **flags: Any) -> None:
    """Fit the model to tables of articles and summaries (needs the train extra).

    A fifth of the rows is held out, and scored beside lead and the shipped model.

    \b
    Examples:
      saaransh train hindi_train.csv tamil_train.csv -o newsroom.npz
      saaransh summarize article.txt --model newsroom.npz
    """
    require("sklearn", "train")
    encoder = _encoder(flags["method"], flags["encoder"])
    if output == "-" or is_stream(output) or os.path.isdir(output):
        raise OutputError(f"Cannot write the model to {output}. Name a file, such as model.npz.")
    check_destination(output, inputs)
    datasets = [read_dataset(path, flags["columns"], flags["encoding"]) for path in inputs]
    splits = split_rows(datasets, seed)
    for dataset in datasets:
        for line in dataset.tell_unusable():
            _say(line)
        if dataset.missing or dataset.repeated:
            _say(
                f"{dataset.name}: dropped {dataset.missing} incomplete "
                f"and {dataset.repeated} repeated rows."
            )
    for split in splits:
        unused = f" ({split.unused:,} more would not fit in memory)" if split.unused else ""
        _say(f"{split.name}: training on {len(split.training):,} rows{unused}.")

    training = [split.training for split in splits]
    model = fit(training, seed, encoder)._replace(seen=remember(training))
    with replacing(output) as file:
        save_model(model, file)
    method: MethodName = "hybrid" if encoder else "coverage"
    for split in splits:
        if split.held_out:
            _report(split, method, output, encoder)
    _say(f"Wrote {output}. Use it with {'--method hybrid ' if encoder else ''}--model {output}")


def _encoder(method: str | None, encoder: str | None) -> str:
    if encoder and method == "coverage":
        raise OptionError("encoder belongs to the method hybrid. Leave out one of the two.")
    if encoder:
        return os.path.abspath(encoder) if os.path.isdir(encoder) else encoder
    return DEFAULT_ENCODER if method == "hybrid" else ""


def _report(split: Split, method: MethodName, output: str, encoder: str) -> None:
    words = suited_cap(split.training)
    shipped = f"shipped {method}"
    systems: dict[str, Options] = {
        "lead": {"method": "lead"},
        shipped: {"method": method, "encoder": encoder or None},
        output: {"method": method, "model": output},
    }
    rows: list[list[Any]] = []
    for name, options in systems.items():
        scores = score_rows(split.held_out, {**options, "words": words})
        rows.append([name, scores.rouge1.f1, scores.rouge2.f1, scores.rougeL.f1])
    click.echo(f"\n{split.name}: F1 on {len(split.held_out):,} held-out rows at --words {words}")
    click.echo(tabulate(rows, ["", "ROUGE-1", "ROUGE-2", "ROUGE-L"], floatfmt=".4f") + "\n")
    if seen := int(seen_by(systems[shipped], row_hashes(split.held_out)).sum()):
        _say(
            f"{split.name}: the shipped model has seen {seen:,} of these {len(split.held_out):,} "
            "rows in training, so its scores are likely too high, and it is not ranked."
        )
        rows = [row for row in rows if row[0] != shipped]
    if (best := max(rows, key=lambda row: row[1])[0]) != output:
        _say(f"On {split.name}, {best} did better than your model. More rows may help.")


def _say(message: str) -> None:
    click.echo(message, err=True)
