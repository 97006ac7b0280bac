"""The classic methods beside sumy's: three sentences of each ILSUM article, on one core."""

from corpus import ilsum_articles
from timing import best_seconds, in_peers, print_table

from saaransh import summarize_many

METHODS = ("lsa", "textrank", "lexrank", "luhn", "sumbasic", "kl")


def compare(method, texts):
    ours = best_seconds(lambda: list(summarize_many(texts, method=method, sentences=3)))
    theirs = in_peers("classic.seconds", method, texts, 3)
    each = (f"{seconds / len(texts) * 1e6:,.0f}" for seconds in (ours, theirs))
    return [method, *each, f"{theirs / ours:.0f}x"]


def main(every=5):
    texts = ilsum_articles()[::every]
    print_table(
        f"Classic methods, microseconds an article ({len(texts)} articles)",
        ["Method", "Saaransh", "sumy", "Ratio"],
        [compare(method, texts) for method in METHODS],
    )


if __name__ == "__main__":
    main()
