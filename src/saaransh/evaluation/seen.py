"""Which rows a model was built from, and so scores too well on."""

import filecmp
import os
import re
import unicodedata
from collections.abc import Iterable, Sequence
from hashlib import blake2b

import numpy as np

from saaransh.arrays import Array, Hashes
from saaransh.evaluation.dataset import Example
from saaransh.files.output import replacing
from saaransh.model.storage import model_for, shipped_path
from saaransh.options import Options, declared

SHIPPED_ROWS = os.path.join(os.path.dirname(shipped_path("")), "seen.npy")
# Vowel signs and accents go too, once decomposed. The rest still tells articles apart.
_NOT_LETTER_OR_DIGIT = re.compile(r"[\W_]+")
_OPENING_LETTERS = 200


def row_hashes(rows: Iterable[Example]) -> Hashes:
    """(rows, 2): of the article, and of its opening with its summary, which a cut copy shares.

    Model files hold these, so they must never change.
    """
    digests = bytearray()
    for row in rows:
        article = _letters(row.text)
        for text in (article, f"{article[:_OPENING_LETTERS]} {_letters(row.references[0])}"):
            digests += blake2b(text.encode(), digest_size=8).digest()
    return np.frombuffer(digests, "<u8").astype(np.uint64).reshape(-1, 2)


def _letters(text: str) -> str:
    return _NOT_LETTER_OR_DIGIT.sub("", unicodedata.normalize("NFKD", text).casefold())


def remember(sets: Iterable[Sequence[Example]]) -> Hashes:
    """What a model keeps of its rows."""
    return np.unique(row_hashes(row for rows in sets for row in rows))


def record_shipped_rows(sets: Iterable[Sequence[Example]]) -> None:
    with replacing(SHIPPED_ROWS) as file:
        np.save(file, remember(sets), allow_pickle=False)


def is_learned(options: Options) -> bool:
    return options.get("method") in declared()["model"].methods


def is_shipped(options: Options) -> bool:
    """Whether a learned method uses its own weights, or a copy of them."""
    path = options.get("model")
    return not path or filecmp.cmp(path, shipped_path(str(options["method"])), shallow=False)


def seen_by(options: Options, hashes: Hashes) -> Array:
    """For each row of `row_hashes`, whether the model that these options use has seen it."""
    known = np.zeros(0, np.uint64)
    if is_learned(options):
        known = np.load(SHIPPED_ROWS) if is_shipped(options) else model_for(options).seen
    return np.asarray(np.isin(hashes, known).any(axis=1))
