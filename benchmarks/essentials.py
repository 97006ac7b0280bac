"""What readers come for: a ruling, a full summary, and each fact of several documents."""

import re

import corpus
import folds
import numpy as np
from timing import print_table

from saaransh import rouge, split_sentences, summarize_documents, summarize_many

# Written apart from the cue words that the method follows.
_OUTCOME = r"(?:allow|dismiss)"
_CASE = r"(?:appeal|petition)s?\b"
_RULING = re.compile(
    rf"{_CASE}[^.]{{0,80}}?\b({_OUTCOME})ed|\b({_OUTCOME})\b[^.]{{0,30}}{_CASE}", re.I
)
_END_CHARS = 400


def outcomes(text):
    return [(found[1] or found[2]).lower() for found in _RULING.finditer(text)]


def rulings(method="coverage"):
    """Of the fixed tenth's judgments that end on a plain ruling: how many, and the share kept."""
    sets = folds.labelled_sets()
    texts = [row.text for row in sets["inabs.en"] + sets["ukabs.en"] if folds.is_held_out(row)]
    texts = [text for text in texts if outcomes(text[-_END_CHARS:])]
    kept = [
        any(
            sentence.selected
            and sentence.end > len(text) - 3 * _END_CHARS
            and outcomes(text[-_END_CHARS:])[-1] in outcomes(sentence.text)
            for sentence in summary.sentences
        )
        for text, summary in zip(
            texts, summarize_many(texts, words=150, method=method), strict=True
        )
    ]
    return len(texts), np.mean(kept)


def length_used():
    """The share of 75 words that is used, on the odd rows of scraped news that have as many."""
    texts = [row["text"] for rows in corpus.sets("headlines").values() for row in rows[1::2]]
    found = summarize_many([text for text in texts if len(text.split()) > 75], words=75)
    return np.mean([len(summary.text.split()) for summary in found]) / 75


def topics():
    """For each language, ROUGE-1 and -2 of the documents' first sentences, and of ours."""
    for name, rows in corpus.sets("topics").items():
        firsts = [first_sentences(row["documents"], 250) for row in rows]
        ours = [summarize_documents(row["documents"], words=250).text for row in rows]
        scores = [rouge(texts, [row["summaries"] for row in rows]) for texts in (firsts, ours)]
        yield name, [(100 * each.rouge1.f1, 100 * each.rouge2.f1) for each in scores]


def first_sentences(documents, words):
    """Every document's first sentence, then its second, passing over headlines and dates."""
    split = [
        [s.text for s in split_sentences(text) if len(s.text.split()) > 12] for text in documents
    ]
    chosen = []
    for sentence in (each[turn] for turn in range(3) for each in split if turn < len(each)):
        if len(chosen) + len(sentence.split()) <= words:
            chosen += sentence.split()
    return " ".join(chosen)


def main():
    kept = [[method, *rulings(method)] for method in ("lead", "textrank", "coverage")]
    rows = [[method, count, f"{share:.0%}"] for method, count, share in kept]
    print_table("The ruling in 150 words", ["Method", "Judgments", "Kept"], rows)
    print_table("A request for 75 words", ["Used"], [[f"{length_used():.0%}"]])
    rows = [[name, *("{:.1f} / {:.1f}".format(*each) for each in both)] for name, both in topics()]
    print_table("Ten documents in 250 words", ["Set", "First sentences of each", "coverage"], rows)


if __name__ == "__main__":
    main()
