"""How often a summary reads badly, on articles that the model was not trained on.

The checks are plain patterns, written apart from the rules that the methods follow. Only the
lists of leaning openers are shared.
"""

import re
import unicodedata
from itertools import combinations

import corpus
import folds
from timing import print_table

from saaransh import summarize_many
from saaransh.text.languages import languages

_DEBRIS = re.compile(
    r"https?://|www\.|pic\.twitter|[{}]|function\s*\(|\bvar \w+ ?=|jwplayer|<\w+>|&\w+;"
    r"|\(@\w+\) [A-Z][a-z]+ \d|ALSO READ|Also Read|READ MORE|Related Stories"
    r"|Image Source|भी पढ़ें|પણ વાંચો"
)
_NOTICE = re.compile(
    r"download (the|our)\b.{0,20}app|follow (us|@)|click here|file photo|getty images|\bphoto ?:"
    r"|inputs? from|^by [\w ]+$|फाइल फोटो|फ़ॉलो|ફોલો કરી|फॉलो करू|ఫాలో అవ్వండి|பிற செய்திகள்",
    re.IGNORECASE,
)
_ENDS = re.compile(r"[.?!।॥۔؟|…][\W]*$")


def words(text):
    folded = unicodedata.normalize("NFKC", text).casefold()
    return "".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in folded).split()


_OPENERS = {
    language.code: {tuple(words(line)) for line in language.leaning_openers.splitlines()} - {()}
    for language in languages()
}


def faults(summary):
    chosen = [sentence.text for sentence in summary.sentences if sentence.selected]
    opening, sets = tuple(words(chosen[0])), [set(words(text)) for text in chosen]
    return {
        "Leaning opener": any(opening[:n] in _OPENERS[summary.lang] for n in (1, 2, 3)),
        "Unclosed quotation": len(re.findall(r"[\"“”]|''|‘‘|’’", summary.text)) % 2 == 1,
        "Repeat": any(len(a & b) > 0.6 * len(a | b) for a, b in combinations(sets, 2)),
        "Caption or notice": any(
            _NOTICE.search(text) or (len(text.split()) < 15 and not _ENDS.search(text))
            for text in chosen
        ),
        "Debris": bool(_DEBRIS.search(summary.text)),
    }


def main():
    every = folds.labelled_sets().values()
    ntrex = [row for rows in corpus.sets("sentences").values() for row in rows[1::2]]
    groups = {
        "ILSUM 2022": corpus.ilsum_articles(),
        "The fixed tenth": [row.text for rows in every for row in rows if folds.is_held_out(row)],
        "NTREX and Odia": ["\n\n".join(row["sentences"]) for row in ntrex]
        + [row["text"] for row in corpus.sets("articles")["cosmmic.or"]],
    }
    table = []
    for name, texts in groups.items():
        for method in ("paper", "lead", "coverage"):
            found = [faults(each) for each in summarize_many(texts, method=method, words=75)]
            shares = [f"{sum(each[kind] for each in found) / len(found):.1%}" for kind in found[0]]
            table.append([f"{name} ({len(texts):,})", method, *shares])
    print_table("Summaries with a fault, at 75 words", ["Articles", "Method", *found[0]], table)


if __name__ == "__main__":
    main()
