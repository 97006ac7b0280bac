"""`saaransh compare`: the paper's experiment, for any methods and labelled tables."""

import json
from typing import Any

import click

from saaransh.cli.flags import encoding_option, summary_options
from saaransh.cli.score_flags import load_bert, score_options
from saaransh.cli.table_flags import column_options
from saaransh.errors import OutputError
from saaransh.options import DEFAULT_METHOD, declared
lazy from saaransh.evaluation.compare import display
lazy from saaransh.evaluation.compare.comparison import Comparison, compare
lazy from saaransh.evaluation.compare.experiment import Experiment, run_experiment
lazy from saaransh.evaluation.compare.report import render
lazy from saaransh.evaluation.compare.systems import plan_systems
lazy from saaransh.evaluation.dataset import read_dataset
lazy from saaransh.files.output import check_destination, replacing, write_table

_DEFAULT_METHODS = ",".join(dict.fromkeys(("lead", "paper", DEFAULT_METHOD)))
_OPTIONS = [name for name in declared() if name not in ("method", "query")]


@click.command("compare")
@click.argument("inputs", metavar="INPUT...", nargs=-1, required=True)
@click.option(
    "--methods", metavar="A,B", multiple=True, help=f"What to run (default: {_DEFAULT_METHODS})."
)
@click.option("--paper-variants", is_flag=True, help="Run paper with both scopes and weightings.")
@click.option("--by-length", is_flag=True, help="Add a table for each band of article length.")
@click.option("--report", metavar="FILE.html", help="Also write a page with charts and examples.")
@click.option(
    "--format",
    "output_format",
    type=click.Choice(["text", "json", "csv", "markdown", "latex"], case_sensitive=False),
    default="text",
    help="Output format (default: text).",
)
@click.option(
    "--measure",
    type=click.Choice(["f1", "precision", "recall"], case_sensitive=False),
    default="f1",
    help="What tables show (default: f1). JSON and CSV hold all three.",
)
@score_options
@summary_options(*_OPTIONS)
@column_options("id", "text", "title", "summary", "lang")
@encoding_option
def command(inputs: tuple[str, ...], report: str | None, measure: str, **flags: Any) -> None:
    """Compare methods on tables of articles and reference summaries.

    Rows whose article or summary is missing or repeated are dropped and counted. Each method
    runs at its own default length unless one is given, and is tested against lead at the same.

    \b
    Examples:
      saaransh compare hindi_val.csv tamil_val.csv --report report.html
      saaransh compare val.csv --methods paper,lexrank --words 75 --format latex
      saaransh compare val.csv --methods paper --paper-variants --profile pypi-rouge
    """
    methods = ",".join(flags["methods"]).replace(",", " ").split() or _DEFAULT_METHODS.split(",")
    # Click gives False and () for a switch and a list that were not used.
    given = {
        name: flags[name] for name in _OPTIONS if flags[name] is not False and flags[name] != ()
    }
    systems = plan_systems(methods, given, flags["paper_variants"])
    if report is not None:
        if not report.lower().endswith((".html", ".htm")):
            raise OutputError(f"The report is a web page. Name it {report}.html.")
        check_destination(report, [*inputs, flags["model"]])
    datasets = [read_dataset(path, flags["columns"], flags["encoding"]) for path in inputs]
    bert = load_bert(flags["bertscore"], flags["bertscore_model"], flags["bertscore_layer"])
    experiments = [run_experiment(each, systems, flags["profile"], bert) for each in datasets]
    tables = [table for each in experiments for table in compare(each, flags["by_length"])]

    _print(experiments, tables, measure, flags["output_format"])
    if report is not None:
        with replacing(report) as stream:
            stream.write(render(experiments, tables, measure).encode(errors="replace"))
        click.echo(f"Wrote {report}.", err=True)


def _print(
    experiments: list[Experiment], tables: list[Comparison], measure: str, form: str
) -> None:
    if form == "json":
        click.echo(json.dumps(display.as_json(experiments, tables), ensure_ascii=False))
    elif form == "csv":
        records = list(display.as_records(tables))
        write_table("-", list(records[0]), (list(record.values()) for record in records))
        click.echo("\n".join(display.notes(experiments, measure)), err=True)
    else:
        click.echo(display.as_document(experiments, tables, measure, form))
