"""Two small networks that tell, from words alone, where sentences end.

Each word is the sum of a vector for each of its traits. Layers of widening convolutions then let
it see 16 words on each side. One network was fitted closely and one warily, and their mean beats
both. `benchmarks/build_splitter.py` fits them, and docs/text.md gives the terms of their text.
"""

import os
from functools import cache

import numpy as np

from saaransh.arrays import Array, Floats, Hashes, HashIndex, chain
from saaransh.text.words.hashing import Words

WEIGHTS = os.path.join(os.path.dirname(__file__), "pauses.npz")
# The share of traits that each saw at a step of its fitting. Now that it sees all, they are scaled
# by this, or it would be too sure of itself.
NETWORKS = {"close": 0.85, "wary": 0.75}
REACHES = (1, 2, 4, 8, 1)  # how many words away each layer looks
VECTOR_STEP = 1 / 32  # vectors are stored as whole numbers of this
_ENDING_LETTERS, _STEM_LETTERS = (2, 3, 5, 7), 4
_BLOCK = 4096  # words at a time, so that a book takes no more memory than a page


def word_traits(words: Words, first: int, stop: int) -> Hashes:
    """(words, traits): the kind of its first character, the word, its stem and its endings."""
    start, end = words.start[first:stop], words.end[first:stop]
    traits = np.column_stack(
        [
            words.characters.kind[start].astype(np.uint64),
            words.hash[first:stop],
            words.hasher.hash(start, np.minimum(end, start + _STEM_LETTERS)),
            *(words.hasher.hash(np.maximum(start, end - size), end) for size in _ENDING_LETTERS),
        ]
    )
    return chain(traits, np.arange(traits.shape[1], dtype=np.uint64))


def end_chances(words: Words, first: int, stop: int) -> Floats:
    """For each of this run of words, the chance that a sentence ends with it."""
    blocks, margin = [], sum(REACHES)
    for at in range(first, stop, _BLOCK):
        before = min(margin, at - first)
        traits = word_traits(words, at - before, min(stop, at + _BLOCK + margin))
        log_odds = np.mean([_log_odds(traits, network) for network in NETWORKS], axis=0)
        blocks.append(log_odds[before : before + _BLOCK])
    chances: Floats = 0.5 + 0.5 * np.tanh(np.concatenate(blocks) / 2)
    return chances


def _log_odds(traits: Hashes, network: str) -> Array:
    index, weights = _load(network)
    vectors = weights["vectors"][index.find(traits.ravel()).reshape(traits.shape)]
    scale = VECTOR_STEP * NETWORKS[network]
    state = (vectors.sum(axis=1, dtype=np.float32) * scale) @ weights["entry"]
    for reach, matrix, bias in zip(REACHES, weights["layers"], weights["biases"], strict=True):
        margin = np.zeros((reach, state.shape[1]), state.dtype)
        padded = np.concatenate((margin, state, margin))
        around = np.hstack((padded[: -2 * reach], state, padded[2 * reach :]))
        value, gate = np.split(around @ matrix + bias, 2, axis=1)
        state = state + value * np.tanh(gate)
    log_odds: Array = state @ weights["exit"] + weights["exit_bias"]
    return log_odds


@cache
def _load(network: str) -> tuple[HashIndex, dict[str, Array]]:
    with np.load(WEIGHTS) as file:
        own = [name for name in file if name.startswith(network)]
        weights = {name.partition("_")[2]: file[name] for name in own}
    return HashIndex(weights["traits"]), weights
