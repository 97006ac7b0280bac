"""ROUGE (Lin 2004) for any script."""

from collections.abc import Callable
from functools import cached_property
from typing import Any

import numpy as np

from saaransh.arrays import Array, Floats, owners, where
from saaransh.errors import OptionError
from saaransh.evaluation.pairs import Candidates, Pairs, References, make_pairs
from saaransh.evaluation.rouge.counting import tally
from saaransh.evaluation.rouge.profiles import PROFILES
from saaransh.evaluation.scores import Score, best_reference, ratios
from saaransh.text.words.hashing import read_words
from saaransh.version import __version__

METRICS = ("rouge1", "rouge2", "rouge4", "rougeL", "rougeLsum")
Spans = list[tuple[int, int]]


class RougeScores:
    """A `Score` for each metric. ROUGE-Lsum is worked out when it is first read."""

    def __init__(self, pairs: Pairs, profile: str) -> None:
        self.profile, self._pairs = profile, pairs
        values = self._ratios(PROFILES[profile].count_metrics)
        self.rouge1, self.rouge2, self.rouge4, self.rougeL = map(self._best, values)

    @cached_property
    def rougeLsum(self) -> Score:
        return self._best(self._ratios(PROFILES[self.profile].count_lsum))

    @property
    def signature(self) -> str:
        """The settings behind the scores, to quote beside them."""
        references = np.diff(self._pairs.candidate_pair)
        count = references[0] if references.min() == references.max() else "var"
        return f"rouge|profile:{self.profile}|stem:no|refs:{count}|saaransh:{__version__}"

    def metrics(self) -> dict[str, Score]:
        scores = self.rouge1, self.rouge2, self.rouge4, self.rougeL, self.rougeLsum
        return dict(zip(METRICS, scores, strict=True))

    def to_dict(self) -> dict[str, Any]:
        means = {name: score.to_dict() for name, score in self.metrics().items()}
        return {**means, "signature": self.signature}

    def __repr__(self) -> str:
        ready = zip(METRICS, (self.rouge1, self.rouge2, self.rouge4, self.rougeL), strict=False)
        means = ", ".join(f"{name}.f1={score.f1:.4f}" for name, score in ready)
        return f"RougeScores({means}, signature={self.signature!r})"

    def _ratios(self, count: Callable[[list[str]], Array]) -> Floats:
        return ratios(np.concatenate(list(map(count, self._pairs.chunks())), axis=-1))

    def _best(self, values: Floats) -> Score:
        return Score.of(best_reference(values, self._pairs.candidate_pair))


def rouge(
    candidates: Candidates, references: References, *, profile: str = "default"
) -> RougeScores:
    """Score each candidate against its reference, or the best of its list of references.

    Two strings are one pair. An empty or missing candidate scores 0. The profiles `xlsum` and
    `pypi-rouge` give what the packages `multilingual-rouge` and `rouge` give.
    """
    if (name := str(profile).lower()) not in PROFILES:
        raise OptionError(f"Unknown profile {profile!r}. Use one of {', '.join(PROFILES)}.")
    return RougeScores(make_pairs(candidates, references), name)


def shared_spans(candidate: str, reference: str) -> tuple[Spans, Spans]:
    """The start and end, in each text, of every word that the other has too."""
    words = read_words(make_pairs([candidate], [reference]).texts)
    word_text = owners(words.text_word)
    shared = tally(words.hash, word_text).term_first() >= 0

    def spans_in(text: int) -> Spans:
        word, shift = where(shared & (word_text == text)), words.characters.text_start[text]
        starts, ends = (words.start[word] - shift).tolist(), (words.end[word] - shift).tolist()
        return list(zip(starts, ends, strict=True))

    return spans_in(0), spans_in(1)
