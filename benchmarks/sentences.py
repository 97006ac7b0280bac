"""Sentence boundaries beside the peers, and how often the language is named right.

A document is its NTREX entries that have an end mark, joined by spaces. A boundary is the number
of letters and digits before it, so it does not matter which side a quote falls on; the end of the
document is not one. The rules were tuned on the documents at even positions (from 0), so only
those at odd positions are scored.
"""

import re
import unicodedata
from itertools import accumulate
from statistics import mean

import corpus
import timing

import saaransh

END_MARK = re.compile(r"[.?!।॥|۔؟…][\s\"'”’»)\]]*$")


def gold_documents(first=1):
    """{lang: the sentences of every second document}"""
    return {
        rows[0]["lang"]: [
            [entry.strip() for entry in row["sentences"] if END_MARK.search(entry)]
            for row in rows[first::2]
        ]
        for rows in corpus.sets("sentences").values()
    }


def boundaries(sentences):
    ends = list(accumulate(sum(map(str.isalnum, sentence)) for sentence in sentences))
    return set(ends) - {0, *ends[-1:]}


def errors_and_f1(found, gold):
    pairs = [(boundaries(a), boundaries(b)) for a, b in zip(found, gold, strict=True)]
    right, errors = sum(len(a & b) for a, b in pairs), sum(len(a ^ b) for a, b in pairs)
    return errors, 200 * right / (2 * right + errors)


def split(texts):
    summaries = saaransh.summarize_many(texts, method="lead")
    return [[sentence.text for sentence in summary.sentences] for summary in summaries]


def boundary_table(gold):
    texts = {lang: [" ".join(document) for document in gold[lang]] for lang in gold}
    found = {"Saaransh": {lang: split(texts[lang]) for lang in gold}}
    found |= timing.in_peers("splitters.split_all", texts)
    table = {}
    for lang in gold:
        ours, *peers = (errors_and_f1(found[name][lang], gold[lang]) for name in found)
        table[lang] = [ours, *peers, max(peers, key=lambda score: score[1])]
    table["mean F1 (all errors)"] = [
        (sum(errors for errors, _ in column), mean(f1 for _, f1 in column))
        for column in zip(*table.values(), strict=True)
    ]
    rows = [[lang, *(f"{f1:.1f} ({errors})" for errors, f1 in table[lang])] for lang in table]
    return ["Language", *found, "Better peer"], rows


def without_punctuation(sentence):
    """As speech recognition would write it: no marks, and no capitals."""
    kept = (letter for letter in sentence if unicodedata.category(letter)[0] != "P")
    return "".join(kept).replace("|", "").lower()


def unpunctuated_f1(documents):
    gold = [list(map(without_punctuation, document)) for document in documents]
    return errors_and_f1(split([" ".join(document) for document in gold]), gold)[1]


def unpunctuated_table(gold):
    f1 = {lang: unpunctuated_f1(documents) for lang, documents in gold.items()}
    f1["mean, without English"] = mean(value for lang, value in f1.items() if lang != "en")
    return list(f1), [[f"{value:.1f}" for value in f1.values()]]


def language_table():
    labelled = [
        row
        for kind in ("labelled", "articles")
        for rows in corpus.sets(kind).values()
        for row in rows
    ]
    held_out = [(lang, document) for lang, each in gold_documents().items() for document in each]
    groups = {
        "Labelled articles (tuned on)": [(row["lang"], row["text"]) for row in labelled],
        "ILSUM 2022 articles (tuned on)": [
            (lang, text) for lang in ("hi", "gu", "en") for text in corpus.ilsum_articles(lang)
        ],
        "NTREX documents": [(lang, " ".join(document)) for lang, document in held_out],
        "NTREX single sentences": [
            (lang, each) for lang, document in held_out for each in document
        ],
    }
    rows = []
    for name, pairs in groups.items():
        summaries = saaransh.summarize_many([text for _, text in pairs], method="lead")
        right = sum(found.lang == lang for found, (lang, _) in zip(summaries, pairs, strict=True))
        rows.append([name, len(pairs), f"{right / len(pairs):.2%}"])
    return ["Texts", "Count", "Named right"], rows


def main():
    timing.print_table("Sentence boundaries: F1 (errors)", *boundary_table(gold_documents()))
    timing.print_table("With no punctuation: F1", *unpunctuated_table(gold_documents()))
    timing.print_table("Language detection", *language_table())


if __name__ == "__main__":
    main()
