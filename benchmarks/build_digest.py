"""Counts how many articles of each language hold each common term, for `saaransh digest`.

Run it after any change to the sound keys or to the kinds of term. NTREX and MultiLing, on which
the digest is measured, are not read.
"""

import random

import corpus
import numpy as np

from saaransh.pipeline.digest.profiles import read_profiles
from saaransh.pipeline.digest.usual import save_shares
from saaransh.pipeline.inputs import Article
from saaransh.text.languages import languages

SETS = (
    "xlsum",
    "wiki",
    "ilsum",
    "inshorts",
    "bnlpc",
    "ratadiya",
    "cosmmic",
    "janmabhumi",
    "nenews",
)
ARTICLES_A_SET = 200
POOLED_ARTICLES = 20  # a language with few articles leans on the others
COMMON, FEWEST_HOLDERS = 0.04, 6


def main():
    rng, articles = random.Random(0), []
    for name, rows in (corpus.sets("labelled") | corpus.sets("headlines")).items():
        if name.startswith(SETS):
            chosen = rng.sample(rows, min(len(rows), ARTICLES_A_SET))
            articles += [Article(row["text"][:1500], lang=row["lang"]) for row in chosen]
    profiles = read_profiles(articles, jobs=1)
    hashes, term = np.unique(profiles.terms["hash"], return_inverse=True)
    holders = np.zeros((len(hashes), len(languages())), np.int32)
    np.add.at(holders, (term, profiles.article_language[profiles.terms["article"]]), 1)
    size = np.bincount(profiles.article_language, minlength=len(languages()))
    kept = ((holders >= FEWEST_HOLDERS) & (holders >= COMMON * size)).any(axis=1)
    pooled = holders[kept].sum(axis=1, keepdims=True) / len(articles)
    save_shares(hashes[kept], (holders[kept] + POOLED_ARTICLES * pooled) / (size + POOLED_ARTICLES))
    print(f"{np.count_nonzero(kept):,} terms from {len(articles):,} articles")


if __name__ == "__main__":
    main()
