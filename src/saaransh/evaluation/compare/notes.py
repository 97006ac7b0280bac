"""What a reader needs in order to trust the tables."""

from collections.abc import Iterator, Sequence

from saaransh.evaluation.compare.comparison import Comparison, baseline_of
from saaransh.evaluation.compare.experiment import Experiment, Run
from saaransh.evaluation.compare.grid import SEEN, measure_name
from saaransh.evaluation.seen import is_shipped


def notes(
    experiments: Sequence[Experiment], tables: Sequence[Comparison], measure: str
) -> Iterator[str]:
    for experiment in experiments:
        yield from _on_rows(experiment)
        for run in experiment.runs:
            yield from (f"{experiment.dataset.name}: {x}" for x in _on_run(run, experiment))
        yield from _on_seen_rows(experiment)
        yield from _on_lengths([table for table in tables if table.experiment is experiment])
    yield from _on_settings(experiments[0], measure)
    yield from dict.fromkeys(f"Signature: {experiment.signature}" for experiment in experiments)


def _on_rows(experiment: Experiment) -> Iterator[str]:
    dataset = experiment.dataset
    kept = len(dataset.examples)
    rows = kept + dataset.missing + dataset.repeated + len(dataset.unusable)
    yield (
        f"{dataset.name}: kept {kept:,} of {rows:,} rows; dropped {dataset.missing:,} with a "
        f"missing and {dataset.repeated:,} with a repeated article or summary."
    )
    yield from dataset.tell_unusable()
    if experiment.bertscore_truncated is not None:
        yield (
            f"{dataset.name}: {experiment.bertscore_truncated:,} of "
            f"{kept * len(experiment.runs):,} pairs were longer than BERTScore's model reads."
        )


def _on_run(run: Run, experiment: Experiment) -> Iterator[str]:
    if not run.system.is_outside:
        return
    name, examples = run.system.name, experiment.dataset.examples
    if empty := int((run.words == 0).sum()):
        yield f"empty summaries from {name}, which score 0: {empty:,} of {len(examples):,}."
    pairs = zip(run.summaries, examples, strict=True)
    if 2 * (same := sum(text.strip() in row.references for text, row in pairs)) > len(examples):
        yield (
            f"{same:,} of the {len(examples):,} summaries from {name} are the references "
            "themselves. If its own are in another column, name that with --system-column."
        )
    baselines = [each for each in experiment.runs if each.system.is_baseline]
    if len(baselines) > 1 and (baseline := baseline_of(run, experiment)):
        yield f"{name} is tested against {baseline.system.label}, the nearest in mean length."


def _on_seen_rows(experiment: Experiment) -> Iterator[str]:
    counts = {run.system.name: (run.system, int(run.seen.sum())) for run in experiment.runs}
    for name, (system, count) in counts.items():
        if count:
            model = "shipped model" if is_shipped(system.options) else "model"
            yield (
                f"{experiment.dataset.name}: the {model} of {name} has seen {count:,} of these "
                f"{len(experiment.langs):,} rows in training, so its scores ({SEEN}) are likely "
                "too high, and it is not ranked. Compare on rows that it has not seen."
            )


def _on_lengths(tables: Sequence[Comparison]) -> Iterator[str]:
    gaps = [(t.lang, *gap) for t in tables if t.is_one_language for gap in t.uneven_lengths()]
    if gaps:
        lang, short, long = min(gaps, key=lambda gap: gap[1].words / gap[2].words)
        langs = ", ".join(dict.fromkeys(gap[0] for gap in gaps))
        yield (
            f"{tables[0].experiment.dataset.name}: mean lengths differ by over 10% in {langs}, and "
            f"that alone moves ROUGE. The widest gap is in {lang}: {long.words:.1f} words from "
            f"{long.run.system.label}, and {short.words:.1f} from {short.run.system.label}."
        )


def _on_settings(experiment: Experiment, measure: str) -> Iterator[str]:
    baseline = experiment.baseline
    setting = "" if baseline.is_outside else " at the same length setting"
    yield (
        f"Scores are mean {measure_name(measure)}. 'vs {baseline.name}' is the difference in F1 "
        f"from {baseline.name}{setting}, with a two-sided paired randomization test."
    )
    systems = [run.system for run in experiment.runs if not run.system.is_ceiling]
    if not experiment.is_sweep and len({s.length for s in systems if not s.is_outside}) > 1:
        yield (
            "Each method ran at its own default length. Length moves ROUGE, so compare only rows "
            "with the same Length, or give all methods one, such as --words 75."
        )
    yield (
        "The ceiling is a greedy extract chosen by looking at the reference. "
        "Speed is over the whole file, in one process."
    )
