"""BERTScore beside the `bert-score` package, on the same model and pairs.

It needs PyTorch, so it is installed here and not among the peers: pip install bert-score
"""

import sys
from functools import partial

import corpus
import numpy as np
from timing import best_seconds, print_table

from saaransh import summarize_many
from saaransh.evaluation.bertscore import DEFAULT_LAYER, DEFAULT_MODEL, BertScorer
from saaransh.model import hub


def main(pairs_a_set=3):
    import bert_score

    rows = [row for rows in corpus.sets("labelled").values() for row in rows[:pairs_a_set]]
    references = [row["summary"] for row in rows]
    leads = summarize_many([row["text"] for row in rows], method="lead", words=40)
    candidates = [summary.text for summary in leads]
    with hub.loading(DEFAULT_MODEL):
        folder = str(hub.local_model(DEFAULT_MODEL))
        peer = bert_score.BERTScorer(folder, num_layers=DEFAULT_LAYER)
    scorers = {"saaransh": BertScorer(), "bert-score": peer}
    results = {}

    def score(name):
        results[name] = scorers[name].score(candidates, references)

    seconds = {name: best_seconds(partial(score, name), repeats=1) for name in scorers}
    gap = abs(np.array(results["saaransh"].score.per_pair) - np.array(results["bert-score"])).max()
    print_table(
        f"BERTScore of {len(rows)} pairs (largest difference in any pair: {gap:.1e})",
        ["Scorer", "Pairs a second"],
        [[name, f"{len(rows) / time:.2f}"] for name, time in seconds.items()],
    )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
