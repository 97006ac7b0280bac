"""`paper` and the default through the library and the command, beside their peers, on one core."""

import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

import corpus
from long_text import book
from timing import best_seconds, in_peers, print_table

from saaransh import keywords, split_sentences, summarize, summarize_many

BOOK_WORDS = 50_000  # sumy's dense matrix rules out a longer one


def inputs():
    """Only ILSUM guided the work on speed."""
    documents = [
        row["sentences"] for rows in corpus.sets("sentences").values() for row in rows[1::2]
    ]
    odia = [row["text"] for row in corpus.sets("articles")["cosmmic.or"]]
    return {
        "ILSUM 2022": corpus.ilsum_articles(),
        "NTREX and Odia": ["\n\n".join(each) for each in documents] + odia,
        "Three-sentence notes": [" ".join(each[1:4]) for each in documents],
        f"A book of {BOOK_WORDS:,} words": [book(BOOK_WORDS)],
    }


def library_rows(name, texts):
    is_book = len(texts) == 1
    solvers, repeats = (["randomized"], 1) if is_book else (["randomized", "exact"], 2)
    peers = {
        "paper": in_peers("recipe.seconds", texts, solvers, repeats),
        "coverage": in_peers("classic.seconds", "lsa", texts, 3, repeats),
    }
    for method, peer in peers.items():
        many = best_seconds(lambda m=method: list(summarize_many(texts, method=m)))
        each = best_seconds(lambda m=method: [summarize(text, method=m) for text in texts])
        ours = [f"{time / len(texts) * 1e6:,.0f} ({peer / time:.1f}x)" for time in (many, each)]
        yield [name, method, f"{peer / len(texts) * 1e6:,.0f}", *ours]


def other_features(texts):
    features = {
        "`split_sentences`": lambda: list(map(split_sentences, texts)),
        "`keywords`": lambda: list(map(keywords, texts)),
        "`summarize_many`, lead": lambda: list(summarize_many(texts, method="lead")),
        "`summarize_many` with a query": lambda: list(summarize_many(texts, query="police पुलिस")),
    }
    rows = [
        [name, f"{best_seconds(work) / len(texts) * 1e6:,.0f}"] for name, work in features.items()
    ]
    print_table("Other features, on NTREX and Odia", ["Feature", "µs an article"], rows)


def cold_start(text):
    """Runs take turns, and bytecode is cached, as it is after an install."""
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.txt").write_text(text, encoding="utf-8")
        command = [Path(sys.executable).with_name("saaransh"), "summarize", "a.txt"]
        commands = {
            'python -c "import numpy"': [sys.executable, "-c", "import numpy"],
            "saaransh summarize FILE": command,
            "saaransh summarize FILE --method paper": [*command, "--method", "paper"],
        }

        def seconds(command):
            options = {"cwd": folder, "env": environment, "capture_output": True, "check": True}
            return best_seconds(lambda: subprocess.run(command, **options), 1)

        turns = [list(map(seconds, commands.values())) for _ in range(21)]
    times = [statistics.median(each) for each in zip(*turns, strict=True)]
    rows = [
        [f"`{n}`", f"{t * 1e3:.0f}", f"{t / times[0]:.1f}x"]
        for n, t in zip(commands, times, strict=True)
    ]
    print_table("Cold start", ["Command", "Median ms", "Against NumPy"], rows)


def main():
    every = inputs()
    print_table(
        "Microseconds a text. The peers are the scikit-learn recipe and sumy's LSA",
        ["Input", "Method", "Peer", "`summarize_many`", "`summarize`, a call a text"],
        [row for name, texts in every.items() for row in library_rows(name, texts)],
    )
    other_features(every["NTREX and Odia"])
    cold_start(every["ILSUM 2022"][0])


if __name__ == "__main__":
    main()
