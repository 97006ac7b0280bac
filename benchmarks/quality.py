"""`coverage` against the classic methods, always on rows that its model has not seen."""

from concurrent.futures import ProcessPoolExecutor

import chart
import folds
from timing import print_table

from saaransh.methods import METHODS


def main():
    others = [name for name, method in METHODS.items() if not method.trained]
    with ProcessPoolExecutor() as pool:
        scores = dict(zip(others, pool.map(folds.score_method, others), strict=True))
    crossed, own_length = folds.score_unseen(range(3))
    left_out, _ = folds.score_unseen(folds.SOURCE_GROUPS)
    table = []
    for group, names in folds.groups(crossed).items():
        method, best = folds.best_classic(scores, names)
        ratios = [f"{folds.mean(each, names) / best:.3f}" for each in (crossed, left_out)]
        table.append([group, len(names), f"`{method}`", *ratios])
    header = ["Text", "Sets", "Best classic", "Cross-validated", "Source left out"]
    print_table("coverage over the best classic method", header, table)
    columns = (*(scores[method] for method in folds.CLASSIC), crossed, left_out, own_length)
    print_table(
        "ROUGE-1 + ROUGE-2 F1",
        ["Set", "Words", *folds.CLASSIC, *header[-2:], "No length"],
        [[name, folds.budget(name), *(f"{c[name]:.1f}" for c in columns)] for name in crossed],
    )
    best = folds.best_classic(scores, list(crossed))[1]
    every = scores | {"coverage": crossed}
    chart.publish({method: folds.mean(each, crossed) / best for method, each in every.items()})


if __name__ == "__main__":
    main()
