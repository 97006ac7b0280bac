"""Quality against speed for every method that needs no encoder; draws docs/quality-speed.svg."""

import corpus
from matplotlib import pyplot, rc_context
from timing import HERE, best_seconds, print_table

from saaransh import summarize_many


def draw(points):
    figure, axes = pyplot.subplots(figsize=(7, 4), layout="constrained")
    axes.axhline(1, color="0.7", linestyle="--", linewidth=1)
    for rank, (method, ratio, rate) in enumerate(points):
        axes.plot(rate, ratio, "o", color="#b4451f" if method == "coverage" else "#35618f")
        shift = (0, -14 if rank % 2 else 6)  # neighbours' labels go to opposite sides
        axes.annotate(method, (rate, ratio), shift, textcoords="offset points", ha="center")
    axes.set(
        xlabel="Articles a second on one core",
        ylabel="ROUGE-1 + ROUGE-2 over the best classic method",
    )
    axes.set_xlim(0, 1.12 * max(rate for *_, rate in points))
    axes.margins(y=0.1)
    axes.spines[["top", "right"]].set_visible(False)
    with rc_context({"svg.fonttype": "none", "svg.hashsalt": "saaransh"}):
        figure.savefig(HERE.parent / "docs" / "quality-speed.svg", metadata={"Date": None})


def publish(ratios):
    texts = corpus.ilsum_articles()
    points = [
        (
            method,
            ratio,
            len(texts)
            / best_seconds(lambda m=method: list(summarize_many(texts, method=m, words=75))),
        )
        for method, ratio in sorted(ratios.items(), key=lambda item: -item[1])
    ]
    rows = [[method, f"{ratio:.3f}", f"{rate:,.0f}"] for method, ratio, rate in points]
    print_table("Every method", ["Method", "Over the best classic", "Articles a second"], rows)
    draw(points)
