"""Runs systems over a dataset, and scores every summary."""

import time
from collections.abc import Container, Mapping, Sequence
from typing import NamedTuple

import numpy as np
from tqdm import tqdm

from saaransh.arrays import Array, Floats, Ints, first_maxima, offsets_of
from saaransh.evaluation.compare.ceiling import best_extracts
from saaransh.evaluation.compare.systems import System
from saaransh.evaluation.dataset import Dataset, Example
from saaransh.evaluation.rouge import rouge
from saaransh.evaluation.seen import is_learned, row_hashes, seen_by
from saaransh.limits import MAX_SCORED_CHARS
from saaransh.options import Options
from saaransh.pipeline.stream import corpus_terms, summarize_stream
lazy from saaransh.evaluation.bertscore import BertScorer


class Run(NamedTuple):
    system: System
    summaries: list[str]  # (examples,)
    words: Ints  # (examples,)
    scores: dict[str, Floats]  # each (3, examples): precision, recall and F1
    articles_per_second: float | None
    seen: Array  # (examples,) whether its model was trained on the row


class Experiment(NamedTuple):
    dataset: Dataset
    langs: list[str]  # (examples,)
    runs: list[Run]
    signature: str
    bertscore_truncated: int | None  # pairs, over all runs

    @property
    def baseline(self) -> System:
        return next(run.system for run in self.runs if run.system.is_baseline)

    @property
    def is_sweep(self) -> bool:
        return sum(run.system.is_ceiling for run in self.runs) > 1


class _Output(NamedTuple):
    summaries: list[str]
    langs: list[str]
    articles_per_second: float | None

    def without(self, places: Container[int]) -> _Output:
        def others(items: list[str]) -> list[str]:
            return [item for at, item in enumerate(items) if at not in places]

        return _Output(others(self.summaries), others(self.langs), self.articles_per_second)


def run_experiment(
    dataset: Dataset,
    systems: Sequence[System],
    outside: Mapping[str, Mapping[str, str]],
    profile: str,
    bert: BertScorer | None = None,
) -> Experiment:
    """`outside` has the summaries of each outside system, by its name and then by id."""
    dataset, outputs = _run_all(dataset, systems, outside)
    learned = any(is_learned(system.options) for system in systems)
    hashes = row_hashes(dataset.examples) if learned else np.zeros((len(dataset.examples), 0), "u8")
    references = [example.references for example in dataset.examples]
    runs, langs, signature = [], outputs[0].langs, ""
    for system, (summaries, _, speed) in zip(systems, outputs, strict=True):
        scores = rouge(summaries, references, profile=profile)
        per_pair = {name: np.array(score.per_pair) for name, score in scores.metrics().items()}
        seen = seen_by(system.options, hashes)
        runs.append(Run(system, summaries, count_words(summaries), per_pair, speed, seen))
        signature = scores.signature
    if bert is None:
        return Experiment(dataset, langs, runs, signature, None)
    truncated = _add_bertscore(runs, references, bert)
    return Experiment(dataset, langs, runs, f"{signature} {bert.signature}", truncated)


def count_words(texts: Sequence[str]) -> Ints:
    """As `--words` counts them."""
    return np.array([len(text.split()) for text in texts])


def _run_all(
    dataset: Dataset, systems: Sequence[System], outside: Mapping[str, Mapping[str, str]]
) -> tuple[Dataset, list[_Output]]:
    """A row that cannot be scored for one system is dropped for all."""
    options = systems[0].options
    causes = {
        at: cause
        for at, example in enumerate(dataset.examples)
        if (cause := example.article(options).fault or _too_long(example.references, "reference"))
    }
    dataset, outputs = dataset.without(causes), list[_Output]()
    for system in tqdm(systems, desc=dataset.name, unit="method", disable=None, leave=False):
        if system.is_outside:
            given = outside[system.name]
            outputs.append(_Output([given[row.id.strip()] for row in dataset.examples], [], None))
        elif system.is_ceiling:
            outputs.append(_Output(_ceiling(dataset.examples, system.options), [], None))
        else:
            outputs.append(_summarize(dataset, system.options))
        causes = {
            at: cause
            for at, summary in enumerate(outputs[-1].summaries)
            if (cause := _too_long([summary], f"summary by {system.name}"))
        }
        dataset, outputs = dataset.without(causes), [each.without(causes) for each in outputs]
    return dataset, outputs


def _too_long(texts: Sequence[str], what: str) -> str | None:
    longest = max(map(len, texts))
    cause = f"Its {what} has {longest:,} characters; the limit for scoring is {MAX_SCORED_CHARS:,}."
    return cause if longest > MAX_SCORED_CHARS else None


def _summarize(dataset: Dataset, options: Options) -> _Output:
    articles = [example.article(options) for example in dataset.examples]
    list(summarize_stream(articles[:1], options, None))  # so that loading the method is not timed
    summaries, langs, start = [], [], time.perf_counter()
    corpus = corpus_terms(lambda: articles, options)
    for _, summary in summarize_stream(articles, options, corpus):
        summaries.append(summary.text)
        langs.append(summary.lang)
    return _Output(summaries, langs, len(articles) / (time.perf_counter() - start))


def _ceiling(examples: Sequence[Example], options: Options) -> list[str]:
    """With several references, the extract that comes closest to any."""
    articles = [example.article(options) for example in examples for _ in example.references]
    references = [reference for example in examples for reference in example.references]
    extracts = list(best_extracts(articles, references, options))
    scores = rouge([text[:MAX_SCORED_CHARS] for text in extracts], references)
    example_pair = offsets_of(np.array([len(example.references) for example in examples]))
    best = first_maxima(scores.rouge1.per_pair.f1 + scores.rouge2.per_pair.f1, example_pair)
    return [extracts[at] for at in best.tolist()]


def _add_bertscore(runs: list[Run], references: list[list[str]], bert: BertScorer) -> int:
    """Article by article, so that a text which several runs share is encoded once."""
    summaries = [
        text for texts in zip(*(run.summaries for run in runs), strict=True) for text in texts
    ]
    result = bert.score(summaries, [each for each in references for _ in runs])
    values = np.array(result.score.per_pair)
    for at, run in enumerate(runs):
        run.scores["bertscore"] = values[:, at :: len(runs)]
    return result.truncated
