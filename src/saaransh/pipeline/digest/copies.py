"""Articles that repeat another's text, as a wire story does under many mastheads."""

from collections import Counter
from itertools import pairwise

import numpy as np

from saaransh.arrays import Ints, sums
from saaransh.pipeline.digest.profiles import Profiles

_COPIED_SHARE = 0.85  # of its words, which leaves room for a credit or an added line
_OPENING_SENTENCES, _CANDIDATES = 3, 8


def find_originals(profiles: Profiles) -> Ints:
    """For each article, the longest one that it is a copy of, or else itself.

    The original must open on or near its first sentence: stubs under one long notice are no copies.
    """
    rows, count = profiles.sentences, len(profiles.article_language)
    length = sums(rows["article"], rows["words"], count)
    offsets = rows["article"].searchsorted(np.arange(count + 1)).tolist()
    hashes, words = rows["hash"].tolist(), rows["words"].tolist()
    own = [slice(start, end) for start, end in pairwise(offsets)]
    original, holders = np.arange(count), dict[int, list[int]]()
    for article in np.argsort(-length, kind="stable")[: np.count_nonzero(length)].tolist():
        sentences, shared = hashes[own[article]], Counter[int]()
        for other in holders.get(sentences[0], ())[-_CANDIDATES:]:
            held = set(hashes[own[other]])
            pairs = zip(sentences, words[own[article]], strict=True)
            shared[other] = sum(size for sentence, size in pairs if sentence in held)
        if shared and max(shared.values()) >= _COPIED_SHARE * length[article]:
            original[article] = shared.most_common(1)[0][0]
        else:
            for sentence in sentences[:_OPENING_SENTENCES]:
                holders.setdefault(sentence, []).append(article)
    return original
