"""Sentence vectors from a pretrained model, for the `neural` extra."""

import re
from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby, islice
from pathlib import Path
from typing import NamedTuple

import numpy as np
lazy from tqdm import tqdm

from saaransh.arrays import Array, Ints
from saaransh.errors import require
from saaransh.model import hub
from saaransh.text.languages import languages
from saaransh.text.sentences import read_batch

DEFAULT_ENCODER = "sentence-transformers/LaBSE"
_MOST_TOKENS, _MOST_CHARS = 128, 2000  # of a sentence
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 2048, 32768
# The E5 models were trained with these, but their files do not say so.
_E5_NAME, _E5_PROMPTS = r"(?i)\be5-(?:small|base|large)\b(?!-instruct)", ("query: ", "passage: ")

# An encoder's spread is how far below 1 its mean cosine lies between the sentences of a bundled
# article. These levels suit one whose spread is as wide as LaBSE's, and shrink toward 1 otherwise.
_RELATED, _REPEAT = 0.25, 0.8
_WIDE_IN_ENGLISH, _WIDE_ELSEWHERE = 0.7, 0.45
_UNREAD_SHARE = 0.5  # with less of its spread in English than this, it does not know the language
_SAMPLES, _SAMPLE_SENTENCES = Path(__file__).parents[1] / "samples", np.arange(1, 9)


class Levels(NamedTuple):
    """Cosines, one for each language asked about. They are infinite where it is not known."""

    related: Array  # below it, a sentence has nothing to do with a query
    repeat: Array  # from it up, two sentences say the same


class Encoder:
    def __init__(self, name: str) -> None:
        # The library takes seconds to import, so only its absence comes before finding the model.
        if not find_spec("sentence_transformers"):
            require("sentence_transformers", "neural")
        folder, device = hub.local_model(name, pooled=True), hub.best_device()
        library = require("sentence_transformers", "neural")
        with hub.loading(name):
            self._model = library.SentenceTransformer(str(folder), device=device)
        hub.check_tokenizer(self._model.tokenizer, name)
        own = self._model.prompts
        prompts = own.get("query") or "", own.get("document") or own.get("passage") or ""
        self._prompts = _E5_PROMPTS if not any(prompts) and re.search(_E5_NAME, name) else prompts
        self._spreads: dict[str, float] = {}
        self._model.max_seq_length = min(self._model.max_seq_length or _MOST_TOKENS, _MOST_TOKENS)
        self._batch_tokens = _CPU_BATCH_TOKENS if device == "cpu" else _GPU_BATCH_TOKENS
        # A query, and each round over a long text, ask for the same sentences again.
        self.known: dict[str, Array] = {}
        self.most_known = 20_000

    def __call__(self, texts: Sequence[str]) -> Array:
        """(texts, width) vectors of unit length."""
        vector = {text: self.known.get(text) for text in texts}
        if new := [text for text, found in vector.items() if found is None]:
            fresh = self._encode(new)
            vector |= fresh
            for old in list(islice(self.known, max(0, len(self.known) - self.most_known))):
                self.known.pop(old, None)
            self.known |= fresh
        return np.array([vector[text] for text in texts], np.float32)

    def cosines(self, query: str, texts: Sequence[str]) -> Array:
        """How well each text answers the query, with the prefixes that the model wants."""
        asks, tells = ("", "") if self._model.default_prompt_name else self._prompts
        vectors = self([asks + query, *(tells + text for text in texts)])
        cosine: Array = (vectors[1:] * vectors[0]).sum(axis=1, dtype=np.float64)
        return cosine

    def levels(self, language: Ints) -> Levels:
        spread = np.array([self._spread(languages()[at].code) for at in language.tolist()])
        english = self._spread("en")
        scale = np.minimum(spread / _WIDE_ELSEWHERE, min(1, english / _WIDE_IN_ENGLISH))
        scale[spread < _UNREAD_SHARE * english] = -np.inf
        return Levels(1 - (1 - _RELATED) * scale, 1 - (1 - _REPEAT) * scale)

    def _spread(self, lang: str) -> float:
        if lang not in self._spreads:
            sample = _SAMPLES / f"{lang}.txt"
            if not sample.exists():
                return self._spread("en")
            vectors = self(
                read_batch([sample.read_text("utf-8")]).sentence_texts(_SAMPLE_SENTENCES)
            )
            cosine = (vectors @ vectors.T)[np.triu_indices(len(vectors), 1)]
            self._spreads[lang] = round(1 - float(cosine.mean()), 3)
        return self._spreads[lang]

    def _encode(self, texts: list[str]) -> dict[str, Array]:
        """A batch holds one length only: padding would waste work, and nudge the vectors."""
        model = self._model
        # A lone surrogate cannot cross into the tokenizer.
        heads = [text[:_MOST_CHARS].encode(errors="ignore").decode() for text in texts]
        tokens = model.tokenizer(heads, truncation=True, max_length=model.max_seq_length)
        length = [len(ids) for ids in tokens["input_ids"]]
        found: dict[str, Array] = {}
        bar = tqdm(
            total=len(texts), desc="Encoding", unit="sentence", disable=None, leave=False, delay=1
        )
        with bar:
            for size, group in groupby(np.argsort(length).tolist(), length.__getitem__):
                while some := list(islice(group, self._batch_tokens // max(size, 1))):
                    vectors = model.encode(
                        [heads[at] for at in some],
                        batch_size=len(some),
                        normalize_embeddings=True,
                        show_progress_bar=False,
                    )
                    found.update(zip((texts[at] for at in some), vectors, strict=True))
                    bar.update(len(some))
        return found


@lru_cache(maxsize=1)
def load_encoder(name: str) -> Encoder:
    """By hub name or folder."""
    return Encoder(name)
