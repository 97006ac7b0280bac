"""`saaransh evaluate`: scores for any system's summaries."""

import json
from typing import Any

import click
lazy from tabulate import tabulate

from saaransh.cli.flags import encoding_option, output_format
from saaransh.cli.score_flags import score_options
from saaransh.cli.table_flags import column_options
from saaransh.errors import InputError
lazy from saaransh.evaluation.bertscore import load_bert
lazy from saaransh.evaluation.joining import Joined, join, read_entries
lazy from saaransh.evaluation.rouge import rouge
lazy from saaransh.evaluation.scores import LABELS, Score
lazy from saaransh.files.output import check_destination, output_suffix, write_table
lazy from saaransh.files.tables.source import Source


@click.command("evaluate")
@click.argument("summaries")
@click.argument("references")
@score_options
@click.option("--intervals", is_flag=True, help="Add seeded 95% bootstrap intervals.")
@click.option("--per-pair", metavar="FILE", help="Also write each pair's scores to this table.")
@column_options("id", "summary")
@click.option("--reference-column", metavar="NAME", help="The summary column of REFERENCES.")
@click.option("--skip-blank-references", is_flag=True, help="Leave out rows with no reference.")
@encoding_option
@output_format
def command(summaries: str, references: str, output_format: str, **flags: Any) -> None:
    """Score summaries against references with ROUGE and BERTScore.

    Tables are joined on id, in any order. Plain text files are paired by line. A reference may
    be a list, of which the best counts. Scores are means over the pairs, from 0 to 1.

    \b
    Examples:
      saaransh evaluate summaries.csv references.csv
      saaransh evaluate system.txt gold.txt --profile xlsum --intervals
      saaransh evaluate run.csv val.csv --bertscore --format json
    """
    if per_pair := flags["per_pair"]:
        output_suffix(per_pair)
        check_destination(per_pair, (summaries, references))
    ids, candidates, gold, skipped = _read(summaries, references, flags)
    bert = load_bert(flags["bertscore"], flags["bertscore_model"], flags["bertscore_layer"])
    result = rouge(candidates, gold, profile=flags["profile"])
    scores = result.metrics()
    facts: dict[str, Any] = {"signature": result.signature, "pairs": len(ids)}
    if bert:
        scores["bertscore"], facts["bertscore_truncated"] = bert.score(candidates, gold)
        facts["signature"] += f" {bert.signature}"
    if flags["intervals"]:
        facts["intervals"] = {name: score.interval()._asdict() for name, score in scores.items()}

    if skipped:
        click.echo(f"Rows left out for a blank reference: {skipped:,}.", err=True)
    if empty := candidates.count(""):
        click.echo(f"Empty summaries, which score 0: {empty:,} of {len(ids):,}.", err=True)
    if per_pair:
        _write_pairs(per_pair, ids, scores)
    means = {name: score.to_dict() for name, score in scores.items()}
    text = json.dumps(means | facts) if output_format == "json" else _as_text(means, facts)
    click.echo(text, err=per_pair == "-")


def _read(summaries: str, references: str, flags: dict[str, Any]) -> Joined:
    if summaries == references == "-":
        raise InputError("Only one of the two files can be standard input. Name the other.")
    columns, encoding = flags["columns"], flags["encoding"]
    ours = read_entries(Source(summaries, encoding=encoding), columns["id"], columns["summary"])
    try:
        source = Source(references, encoding=encoding)
        theirs = read_entries(source, columns["id"], flags["reference_column"])
    except InputError as error:
        raise type(error)(str(error).replace("--summary-column", "--reference-column")) from error
    return join(ours, theirs, flags["skip_blank_references"])


def _write_pairs(path: str, ids: list[str], scores: dict[str, Score]) -> None:
    columns = {
        f"{metric}_{name}": values.tolist()
        for metric, score in scores.items()
        for name, values in score.per_pair._asdict().items()
    }
    write_table(path, ["id", *columns], zip(ids, *columns.values(), strict=True))


def _as_text(means: dict[str, dict[str, float]], facts: dict[str, Any]) -> str:
    def cell(metric: str, name: str) -> str:
        bounds = facts.get("intervals", {}).get(metric, {}).get(name)
        return f"{means[metric][name]:.4f}" + (" ({:.4f}-{:.4f})".format(*bounds) if bounds else "")

    rows = [[LABELS[metric], *(cell(metric, name) for name in means[metric])] for metric in means]
    lines = [tabulate(rows, ["", "Precision", "Recall", "F1"], disable_numparse=True), ""]
    lines.append(f"Pairs: {facts['pairs']:,}")
    if "bertscore_truncated" in facts:
        lines.append(f"Pairs longer than BERTScore's model reads: {facts['bertscore_truncated']:,}")
    return "\n".join([*lines, f"Signature: {facts['signature']}"])
