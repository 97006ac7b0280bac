"""BM25 over sentences, with words that keep their vowel signs, as the packages' own do not."""

import re
import time

import bm25s
from rank_bm25 import BM25Okapi
from sentencex import segment

_WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u0dff]+")


def _words(text):
    return _WORD.findall(text.lower())


def _by_rank_bm25(sentences, query):
    return BM25Okapi(list(map(_words, sentences))).get_scores(_words(query))


def _by_bm25s(sentences, query):
    index = bm25s.BM25()
    index.index(list(map(_words, sentences)), show_progress=False)
    return index.get_scores(_words(query))


SCORERS = {"rank-bm25": _by_rank_bm25, "bm25s": _by_bm25s}


def _choose(scorer, sentences, query, room):
    """The best sentences that fit, in reading order."""
    chosen = []
    for at in (-scorer(sentences, query)).argsort(kind="stable").tolist():
        if len(words := sentences[at].split()) <= room:
            room -= len(words)
            chosen.append((at, " ".join(words)))
    return " ".join(text for _, text in sorted(chosen))


def choose_all(sentence_lists, queries, words):
    asked = list(zip(sentence_lists, queries, strict=True))
    return {name: [_choose(f, *each, words) for each in asked] for name, f in SCORERS.items()}


def seconds_each(asked, lang, words):
    """Of each package, to rank. Given a language, sentencex first splits the texts."""

    def run(scorer):
        start = time.perf_counter()
        for texts, query in asked:
            sentences = [each for text in texts for each in segment(lang, text)] if lang else texts
            _choose(scorer, sentences, query, words)
        return (time.perf_counter() - start) / len(asked)

    return [min(run(scorer), run(scorer)) for scorer in SCORERS.values()]
