"""ROUGE-1, -2, -4 and -L together, from raw strings, beside the packages."""

import sys
from functools import partial

import corpus
from rouge_agreement import lead_pairs
from timing import best_seconds, in_peers, print_table, scorer_environments

from saaransh import rouge


def main(rows_a_set=200):
    candidates, references = [], []
    for rows in corpus.sets("labelled").values():
        ours, theirs = lead_pairs(rows[:rows_a_set])
        candidates += ours
        references += theirs
    seconds = {
        package.replace("_", "-"): in_peers(
            "scorers.seconds", package, candidates, references, environment=home
        )
        for package, home in scorer_environments().items()
        if package != "rouge_score"  # it reads only English
    }
    baseline = next(iter(seconds))
    for profile in ("default", "xlsum", "pypi-rouge"):
        work = partial(rouge, candidates, references, profile=profile)
        seconds[f"saaransh, {profile}"] = best_seconds(work)
    seconds["saaransh, a call a pair"] = best_seconds(
        lambda: list(map(rouge, candidates, references, strict=True))
    )
    print_table(
        f"ROUGE of {len(candidates):,} pairs, one core",
        ["Scorer", "Pairs a second", f"Times {baseline}"],
        [
            [name, f"{len(candidates) / time:,.0f}", f"{seconds[baseline] / time:.1f}"]
            for name, time in seconds.items()
        ],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
