"""`compare`: from files and options to a result that can be written in any format."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from saaransh.errors import InputError, OptionError
from saaransh.evaluation.bertscore import load_bert
from saaransh.evaluation.compare import display, report
from saaransh.evaluation.compare.comparison import Comparison, comparisons
from saaransh.evaluation.compare.experiment import Experiment, run_experiment
from saaransh.evaluation.compare.notes import notes
from saaransh.evaluation.compare.outside import Given, as_paths, files_of, model_in, read_summaries
from saaransh.evaluation.compare.systems import DEFAULT_METHODS, LEAD, plan_systems
from saaransh.evaluation.dataset import read_dataset
from saaransh.evaluation.rouge import rouge
from saaransh.evaluation.scores import MEASURES
from saaransh.files.tables.source import StrPath

_FORMATS = (*display.FORMS, "html")


@dataclass(frozen=True)
class Study:
    """The result of `compare`."""

    experiments: list[Experiment] = field(repr=False)  # one an input
    tables: list[Comparison] = field(repr=False)

    def render(self, format: str = "text", measure: str = "f1") -> str:
        """As `text`, `markdown`, `latex`, or `html` for the report."""
        measure = _one_of(MEASURES, measure, "measure")
        if (form := _one_of(_FORMATS, format, "format")) == "html":
            return report.render(self.experiments, self.tables, measure)
        return display.as_document(self.experiments, self.tables, measure, form)

    def notes(self, measure: str = "f1") -> list[str]:
        return list(notes(self.experiments, self.tables, _one_of(MEASURES, measure, "measure")))

    def records(self) -> list[dict[str, Any]]:
        """The rows of `--format csv`."""
        return list(display.as_records(self.tables))

    def to_dict(self) -> dict[str, Any]:
        """The JSON of `--format json`."""
        return display.as_json(self.experiments, self.tables)

    def __str__(self) -> str:
        return self.render()


def compare(
    inputs: StrPath | Sequence[StrPath],
    *,
    methods: str | Sequence[str] = DEFAULT_METHODS,
    systems: Mapping[str, Given] | None = None,
    baseline: str = LEAD,
    paper_variants: bool = False,
    by_length: bool = False,
    profile: str = "default",
    bertscore: bool = False,
    bertscore_model: StrPath | None = None,
    bertscore_layer: int | None = None,
    columns: Mapping[str, str | None] | None = None,
    system_column: str | None = None,
    encoding: str | None = None,
    **options: Any,
) -> Study:
    """Score methods and your own `systems` on tables of articles and reference summaries.

    A system is a model file, a file of summaries (or one for each input), or a mapping of ids to
    summaries. `options` are those of a summary, and a length may be a list, to sweep.
    """
    if not isinstance(systems := systems or {}, Mapping):
        raise OptionError('systems must map names to files, as in {"mine": "summaries.csv"}.')
    paths = as_paths(inputs, "inputs must be the path of a labelled table, or a list of them.")
    if [*paths, *(path for each in systems.items() for path in files_of(*each))].count("-") > 1:
        raise InputError("Only one file can be standard input. Name the others.")
    models = {name: model_in(name, given) for name, given in systems.items()}
    methods = [methods] if isinstance(methods, str) else methods
    planned = plan_systems(methods, options, paper_variants, models, baseline)
    rouge("", "", profile=profile)  # so that an unknown profile fails before the work
    datasets = [read_dataset(path, columns, encoding) for path in paths]
    system_columns = (columns or {}).get("id"), system_column
    summaries = {
        name: read_summaries(name, systems[name], datasets, system_columns, encoding)
        for name, model in models.items()
        if model is None
    }
    bert = load_bert(bertscore, bertscore_model, bertscore_layer)
    experiments = [
        run_experiment(dataset, planned, {k: v[at] for k, v in summaries.items()}, profile, bert)
        for at, dataset in enumerate(datasets)
    ]
    return Study(experiments, [t for each in experiments for t in comparisons(each, by_length)])


def _one_of(choices: Sequence[str], value: str, name: str) -> str:
    if str(value).lower() not in choices:
        raise OptionError(f"Unknown {name} {value!r}. Use one of {', '.join(choices)}.")
    return value.lower()
