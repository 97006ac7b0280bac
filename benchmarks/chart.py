"""Quality against speed for every method that needs no encoder; draws docs/quality-speed.svg."""

import tempfile

import folds
from folds import BUDGETS, best_lead, f1, geometric_mean, show, summaries
from matplotlib import pyplot, rc_context
from quality import scored
from timing import HERE, best_seconds, print_table

from saaransh.methods import METHODS


def measure():
    sets = folds.labelled_sets()
    lead = {name: best_lead(rows, BUDGETS[name]) for name, rows in sets.items()}
    with tempfile.TemporaryDirectory() as folder:
        parts = folds.fit_folds(folds.cross_validation(sets), folder)
        crossed = {name: scored(parts[name], words=BUDGETS[name])[1] for name in sets}
    sample = [row for rows in sets.values() for row in rows[:100]]
    for method in (name for name in METHODS if name != "hybrid"):
        score = (
            crossed
            if method == "coverage"
            else {
                name: f1(summaries(rows, method=method, words=BUDGETS[name]), rows)
                for name, rows in sets.items()
            }
        )
        rate = len(sample) / best_seconds(lambda m=method: summaries(sample, method=m, words=75))
        yield method, geometric_mean(score[name] / lead[name] for name in sets), rate


def draw(points):
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    axes.axhline(1, color="0.7", linestyle="--", linewidth=1)
    for rank, (method, ratio, rate) in enumerate(points):
        axes.plot(rate, ratio[0], "o", color="#b4451f" if method == "coverage" else "#35618f")
        shift = (0, -14 if rank % 2 else 6)  # neighbours' labels go to opposite sides
        axes.annotate(method, (rate, ratio[0]), shift, textcoords="offset points", ha="center")
    axes.set(xlabel="Articles a second on one core", ylabel="ROUGE-1 F1 over the best lead's")
    axes.set_xlim(0, 1.12 * max(rate for *_, rate in points))
    axes.margins(y=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "saaransh"}):
        figure.savefig(HERE.parent / "docs" / "quality-speed.svg", metadata={"Date": None})


def main():
    points = sorted(measure(), key=lambda point: -point[1][0])
    rows = [[method, show(ratio, 3), f"{rate:,.0f}"] for method, ratio, rate in points]
    print_table("Every method", ["Method", "ROUGE-1 / -2 over best lead", "Articles/s"], rows)
    draw(points)


if __name__ == "__main__":
    main()
