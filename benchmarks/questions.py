"""Questions: five passages cut to 60 words, beside BM25 over the same sentences.

`questions.py N` takes only N questions of each set.
"""

import random
import sys
import time
from statistics import mean
from typing import NamedTuple

import corpus
from timing import in_peers, print_table

import saaransh

PASSAGES, WORDS, TIMED = 5, 60, 200


class Case(NamedTuple):
    query: str
    answer: str
    passages: list[str]
    holder: int  # the passage that the question is about
    others: list[str]  # as many passages, none with the answer


def cases(rows, seed=0):
    """Other passages are drawn at random, from those that lack the answer's words."""
    chance, texts = random.Random(seed), list(dict.fromkeys(row["text"] for row in rows))
    for row in rows:
        lacking = [text for text in texts if row["answer"] not in text]
        if len(lacking) >= PASSAGES:
            others, holder = chance.sample(lacking, PASSAGES), chance.randrange(PASSAGES)
            passages = [*others[:holder], row["text"], *others[holder + 1 :]]
            yield Case(row["question"], " ".join(row["answer"].split()), passages, holder, others)


def compress(passages, query):
    return saaransh.compress(passages, query, words=WORDS)


def summarize_all(passage_lists, queries):
    texts = map("\n\n".join, passage_lists)
    return list(saaransh.summarize_many(texts, queries=queries, words=WORDS))


def sentences_of(passages):
    return [each.text for text in passages for each in saaransh.split_sentences(text)]


def percent(flags):
    return f"{100 * mean(flags):.1f}"


def quality(found):
    queries, answers, passage_lists, _, other_lists = zip(*found, strict=True)
    split = {text: sentences_of([text]) for text in set().union(*passage_lists)}
    sentences = [[each for text in own for each in split[text]] for own in passage_lists]
    results = {
        name: (texts, None, None)
        for name, texts in in_peers("bm25.choose_all", sentences, queries, WORDS).items()
    }
    held, absent = (
        list(map(compress, each, queries, strict=True)) for each in (passage_lists, other_lists)
    )
    results["`compress`"] = (
        [" ".join(each.text for each in own) for own in held],
        *([any(each.query_matched for each in own) for own in side] for side in (held, absent)),
    )
    held, absent = (summarize_all(each, queries) for each in (passage_lists, other_lists))
    results["`summarize`"] = (
        [each.text for each in held],
        *([each.query_matched for each in side] for side in (held, absent)),
    )
    for name, (texts, *claims) in results.items():
        kept = [answer in text for answer, text in zip(answers, texts, strict=True)]
        yield name, percent(kept), *(percent(each) if each else "" for each in claims)


def seconds(found, lang):
    """One pass each, after other questions: a second would find every word remembered."""
    warm, alone, together = (found[at * TIMED :][:TIMED] or found for at in range(3))
    for case in warm:
        compress(case.passages, case.query)
    summarize_all([warm[0].passages], [warm[0].query])
    asked = [(case.passages, case.query) for case in alone]
    start = time.perf_counter()
    for passages, query in asked:
        compress(passages, query)
    middle = time.perf_counter()
    summarize_all([case.passages for case in together], [case.query for case in together])
    ours = (middle - start) / len(alone), (time.perf_counter() - middle) / len(together)
    start = time.perf_counter()
    split = [(sentences_of(passages), query) for passages, query in asked]
    splitting = (time.perf_counter() - start) / len(alone)
    ranking = min(in_peers("bm25.seconds_each", split, None, WORDS))
    return *ours, *in_peers("bm25.seconds_each", asked, lang, WORDS), splitting + ranking


def main(most=None):
    sets = {name: list(cases(rows))[:most] for name, rows in corpus.sets("questions").items()}
    speeds = [[name, *seconds(found, name[-2:])] for name, found in sets.items()]
    print_table(
        "Microseconds a question",
        [
            "Set",
            "`compress`",
            "`summarize_many`",
            "sentencex and rank-bm25",
            "sentencex and bm25s",
            "`split_sentences` and the faster of the two",
        ],
        [[name, *(f"{1e6 * each:,.0f}" for each in times)] for name, *times in speeds],
    )
    print_table(
        f"{PASSAGES} passages in {WORDS} words, in percent of the questions",
        ["Set", "", "Answer kept", "Match claimed", "Claimed without the answer"],
        ([name, *row] for name, found in sets.items() for row in quality(found)),
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
