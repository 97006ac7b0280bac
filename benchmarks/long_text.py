"""Each method on a book: ten times the text, and peak memory. Each run is a fresh process."""

import json
import resource
import subprocess
import sys

import numpy as np
from timing import best_seconds, print_table

import saaransh
from saaransh.methods import METHODS

LENGTHS = ({"words": 75}, {"ratio": 0.15})


def book(words):
    """Sentences of 4 to 39 made-up words, with a natural spread of frequencies."""
    random = np.random.default_rng(0)
    syllables = [c + v for c in "कगचजटडतदनपबमयरलवसह" for v in ("", *"ािीुेो")]
    vocabulary = np.array(["".join(each) for each in random.choice(syllables, (60_000, 3))])
    share = 1 / np.arange(10, len(vocabulary) + 10)
    drawn = random.choice(vocabulary, words, p=share / share.sum())
    ends = random.integers(4, 40, words // 4).cumsum()
    return "। ".join(" ".join(each) for each in np.split(drawn, ends[ends < words])) + "।"


def template(sentences):
    return " ".join(
        f"गाँव {i} में किसानों ने {i % 97 + 1} बोरी धान बेचा।" for i in range(1, sentences + 1)
    )


def seconds(text, **options):
    return best_seconds(lambda: saaransh.summarize(text, **options))


def measure(method, words):
    small, large, row = book(words // 10), book(words), []
    for length in LENGTHS:
        short, long = (seconds(text, method=method, **length) for text in (small, large))
        row += [f"{long:.2f}", f"{long / short:.1f}x"]
    row.append(f"{seconds(template(words // 25), method=method, sentences=5):.2f}")
    return [*row, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024]


def main(words=500_000, methods=tuple(name for name in METHODS if name != "hybrid")):
    def in_fresh_process(method):
        command = [sys.executable, __file__, method, str(words)]
        return json.loads(subprocess.run(command, stdout=subprocess.PIPE, check=True).stdout)

    header = ["Method", "75 words, s", "Against a tenth", "Ratio 0.15, s", "Against a tenth"]
    header += [f"{words // 25:,} like sentences, s", "Peak MB"]
    rows = [[method, *in_fresh_process(method)] for method in methods]
    print_table(f"A book of {words:,} words", header, rows)


if __name__ == "__main__":
    if len(sys.argv) > 1:
        print(json.dumps(measure(sys.argv[1], int(sys.argv[2]))))
    else:
        main()
