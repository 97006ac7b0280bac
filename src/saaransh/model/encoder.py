"""Sentence vectors from a pretrained model, for the `neural` extra."""

from collections.abc import Sequence
from functools import lru_cache
from importlib.util import find_spec
from itertools import groupby, islice

import numpy as np
lazy from tqdm import tqdm

from saaransh.arrays import Array
from saaransh.errors import require
from saaransh.model import hub

DEFAULT_ENCODER = "sentence-transformers/LaBSE"
_MOST_TOKENS, _MOST_CHARS = 128, 2000  # of a sentence
_CPU_BATCH_TOKENS, _GPU_BATCH_TOKENS = 2048, 32768


class Encoder:
    def __init__(self, name: str) -> None:
        # The library takes seconds to import, so only its absence comes before finding the model.
        if not find_spec("sentence_transformers"):
            require("sentence_transformers", "neural")
        folder, device = hub.local_model(name), hub.best_device()
        library = require("sentence_transformers", "neural")
        with hub.loading(name):
            self._model = library.SentenceTransformer(str(folder), device=device)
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

    def _encode(self, texts: list[str]) -> dict[str, Array]:
        """A batch holds one length only: padding would waste work, and nudge the vectors."""
        model, heads = self._model, [text[:_MOST_CHARS] for text in texts]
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
