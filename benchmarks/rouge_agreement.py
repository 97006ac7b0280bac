"""How far each ROUGE profile is from the package it stands for, on every labelled set."""

import re
import sys

import corpus
import numpy as np
from timing import in_peers, print_table, scorer_environments

from saaransh import rouge, summarize_many

PACKAGES = {"xlsum": "multilingual_rouge", "pypi-rouge": "pypi_rouge", "default": "rouge_score"}


def lead_pairs(rows):
    """Each article's first sentences, as long as the set's references, and its reference."""
    references = [row["summary"] for row in rows]
    words = round(np.mean([len(text.split()) for text in references]))
    leads = summarize_many([row["text"] for row in rows], method="lead", words=words)
    return [summary.text for summary in leads], references


def plain_english(text):
    """Only ASCII words, with a sentence a line, which is all that rouge-score can read."""
    return "\n".join(" ".join(re.findall("[A-Za-z]+", part)) for part in text.split("."))


def gaps(profile, candidates, references):
    """The largest gap in a mean F1, and how many pairs differ in any score."""
    package = PACKAGES[profile]
    if not (home := scorer_environments().get(package)):
        return "not installed"
    theirs = np.array(in_peers(f"scorers.{package}", candidates, references, environment=home))
    scores = rouge(candidates, references, profile=profile).metrics().values()
    gap = np.array([score.per_pair for score in scores]).transpose(2, 0, 1) - theirs
    return (
        f"{abs(gap[:, :, 2].mean(axis=0)).max():.7f} ({(abs(gap) > 1e-6).any(axis=(1, 2)).sum()})"
    )


def main(rows_a_set=None):
    table = []
    for name, rows in corpus.sets("labelled").items():
        pairs = lead_pairs(rows[:rows_a_set])
        plain = [list(map(plain_english, side)) for side in pairs]
        default = gaps("default", *plain) if name.endswith(".en") else ""
        table.append(
            [name, len(pairs[0]), gaps("xlsum", *pairs), gaps("pypi-rouge", *pairs), default]
        )
    title = "Largest gap from the package in any mean F1 (and pairs that differ at all)"
    print_table(title, ["Set", "Pairs", *PACKAGES], table)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
