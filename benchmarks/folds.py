"""The labelled sets, and the fixed tenth of each that no shipped model trains on."""

import zlib

import corpus

from saaransh.evaluation.dataset import Example

# The `--words` at which each set is scored: 1.5 times its mean summary, to the nearest five.
BUDGETS = {
    "bnlpc.bn": 105,
    "ilsum.hi": 60,
    "inshorts.en": 85,
    "mahadi.bn": 90,
    "mehta.gu": 225,
    "ratadiya.mr": 160,
    "wiki.kn": 90,
    "xlsum.bn": 35,
    "xlsum.en": 35,
    "xlsum.gu": 35,
    "xlsum.hi": 40,
    "xlsum.mr": 35,
    "xlsum.ta": 35,
    "xlsum.te": 30,
    "xlsum.ur": 50,
}


def labelled_sets():
    """No language is given: it is detected, as it is for users."""
    return {
        name: [Example(row["id"], row["title"], row["text"], [row["summary"]], "") for row in rows]
        for name, rows in corpus.sets("labelled").items()
    }


def is_held_out(example):
    return zlib.crc32(example.text.encode()) % 10 == 0


def source(name):
    return name.partition(".")[0]
