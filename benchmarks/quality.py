"""`coverage` against the first sentences, always on rows that its model has not seen."""

import tempfile

import corpus
import folds
from folds import BUDGETS, best_lead, f1, geometric_mean, show, summaries
from timing import print_table

from saaransh import rouge, split_sentences, summarize_documents


def scored(parts, wanted=lambda row: True, **options):
    """The rows of a set's parts, and the F1 of their summaries."""
    kept = [([row for row in rows if wanted(row)], model) for rows, model in parts]
    rows = [row for some, _ in kept for row in some]
    texts = [text for some, model in kept for text in summaries(some, model=model, **options)]
    return rows, f1(texts, rows) if rows else None


def by_set(sets, crossed, left_out):
    table, ratios = [], []
    for name, rows in sets.items():
        words = BUDGETS[name]
        lead = best_lead(rows, words)
        scores = [
            scored(crossed[name], words=words)[1],
            scored(crossed[name], words=words, titled=False)[1],
            scored(left_out[name], words=words)[1],
        ]
        ratios.append([each / lead for each in scores])
        table.append([name, len(rows), words, show(lead), *map(show, scores)])
    table.append(["Ratio to lead", "", "", "", *(show(m, 3) for m in geometric_mean(ratios))])
    header = ["Set", "Rows", "Words", "Best lead", "Cross-validated", "No title", "Source left out"]
    print_table("coverage: ROUGE-1 / ROUGE-2 F1", header, table)


def other_lengths(crossed, left_out):
    def is_short(row):
        return len(split_sentences(row.text)) < 8

    conditions = {
        "Twice the budget": lambda words: ({"words": 2 * words}, lambda row: True),
        "`--sentences 2`": lambda words: ({"sentences": 2}, lambda row: True),
        "Under eight sentences": lambda words: ({"words": words}, is_short),
    }
    table = []
    for label, condition in conditions.items():
        table.append([label])
        for every in (crossed, left_out):
            ratios = []
            for name, parts in every.items():
                length, wanted = condition(BUDGETS[name])
                rows, score = scored(parts, wanted, **length)
                if len(rows) >= 20:
                    ratios.append(score / f1(summaries(rows, method="lead", **length), rows))
            table[-1].append(f"{show(geometric_mean(ratios), 3)} ({len(ratios)} sets)")
    print_table(
        "Ratio to lead at the same length", ["", "Cross-validated", "Source left out"], table
    )


def held_out_scores(sets):
    """By source: the rows of the fixed tenth, the shipped model's F1, and the best lead's.

    XL-Sum's languages are pooled, since a tenth of most of them is only ten rows.
    """
    totals = {}
    for name, every in sets.items():
        rows = [row for row in every if folds.is_held_out(row)]
        scores = [f1(summaries(rows, words=BUDGETS[name]), rows), best_lead(rows, BUDGETS[name])]
        total = totals.setdefault(folds.source(name), [0, 0, 0])
        total[:] = (
            total[0] + len(rows),
            *(t + s * len(rows) for t, s in zip(total[1:], scores, strict=True)),
        )
    return {name: (rows, ours / rows, lead / rows) for name, (rows, ours, lead) in totals.items()}


def topics():
    table = []
    for name, rows in corpus.sets("topics").items():
        ours = [summarize_documents(row["documents"], words=250).text for row in rows]
        table.append([name])
        for texts in ([first_sentences(row["documents"], 250) for row in rows], ours):
            scores = rouge(texts, [row["summaries"] for row in rows])
            table[-1].append(show([100 * scores.rouge1.f1, 100 * scores.rouge2.f1]))
    print_table("Ten documents in 250 words", ["Set", "First sentences of each", "coverage"], table)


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
    sets = folds.labelled_sets()
    with tempfile.TemporaryDirectory() as folder:
        crossed = folds.fit_folds(folds.cross_validation(sets), folder)
        left_out = folds.fit_folds(folds.leaving_sources_out(sets), folder)
        by_set(sets, crossed, left_out)
        other_lengths(crossed, left_out)
    held_out = held_out_scores(sets)
    table = [[name, rows, show(lead), show(ours)] for name, (rows, ours, lead) in held_out.items()]
    print_table(
        "The shipped model on the fixed tenth", ["Source", "Rows", "Best lead", "coverage"], table
    )
    topics()


if __name__ == "__main__":
    main()
