"""How well `saaransh digest` groups articles, and how it scales: `digest.py [LARGEST]`."""

import json
import os
import random
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import corpus
from timing import print_table

import saaransh

LARGEST = 20_000


def partial_copies(documents, share, languages, seed=0):
    """Each document in some languages, each time with its own random share of the sentences."""
    rng, sets, articles = random.Random(seed), corpus.sets("sentences"), []
    for document in documents:
        for name in rng.sample(sorted(sets), languages):
            sentences = sets[name][document]["sentences"]
            size = min(len(sentences), max(2, round(share * len(sentences))))
            kept = sorted(rng.sample(range(len(sentences)), size))
            articles.append((document, "\n".join(sentences[at] for at in kept)))
    rng.shuffle(articles)
    return articles


def topics():
    sets = corpus.sets("topics").values()
    return [(row["id"], text) for rows in sets for row in rows for text in row["documents"]]


def precision_and_recall(labelled):
    """Over pairs of articles."""
    made = saaransh.digest([text for _, text in labelled], method="lead")
    found = [
        (story, labelled[int(key) - 1][0])
        for story, each in enumerate(made.stories)
        for key in each.ids
    ]

    def pairs(groups):
        return sum(size * (size - 1) for size in Counter(groups).values())

    right = pairs(found)
    return right / max(1, pairs(a for a, _ in found)), right / pairs(b for _, b in found)


def quality():
    # The settings were chosen on the even documents.
    every, odd = range(86), range(1, 86, 2)
    cases = {
        "NTREX, unseen documents, half of each in 12 languages": partial_copies(odd, 1 / 2, 12),
        "NTREX, unseen documents, a third of each in 12": partial_copies(odd, 1 / 3, 12),
        "NTREX, unseen documents, half of each in 4": partial_copies(odd, 1 / 2, 4),
        "NTREX, all documents, half of each in 12": partial_copies(every, 1 / 2, 12),
        "MultiLing topics, English and Hindi": topics(),
    }
    rows = [
        (name, len(labelled), *(f"{each:.2f}" for each in precision_and_recall(labelled)))
        for name, labelled in cases.items()
    ]
    print_table("Stories", ("Set", "Articles", "Pairwise precision", "Pairwise recall"), rows)


def days_news(count, seed=0):
    """Real articles, and past their number, halves of two of them, so that none is a copy."""
    rng = random.Random(seed)
    sets = corpus.sets("headlines") | corpus.sets("labelled")
    news = ("cosmmic", "janmabhumi", "nenews", "ilsum", "inshorts", "xlsum", "mehta", "bnlpc")
    sets = [rows for name, rows in sets.items() if name.startswith(news)]
    real = [(row, rows) for rows in sets for row in rows]
    rng.shuffle(real)
    for number in range(count):
        row, rows = real[number % len(real)]
        text = row["text"]
        if number >= len(real):
            other = rng.choice(rows)["text"]
            text = f"{text[: len(text) // 2]}\n{other[len(other) // 2 :]}"
        yield {"id": number, "title": row.get("title"), "text": text}


def run_command(count, folder):
    """Wall seconds, and the most memory that the command and its workers held together."""
    table = folder / f"{count}.jsonl"
    lines = (json.dumps(row, ensure_ascii=False) + "\n" for row in days_news(count))
    table.write_text("".join(lines), encoding="utf-8")
    command = [sys.executable, "-m", "saaransh", "digest", table, "-o", folder / "digest.html"]
    start, peak = time.perf_counter(), 0
    with subprocess.Popen([*command, "--jobs", "2"], stderr=subprocess.DEVNULL) as process:
        while process.poll() is None:
            peak = max(peak, resident_bytes(process.pid))
            time.sleep(0.05)
    if process.returncode:
        sys.exit("The digest failed.")
    return time.perf_counter() - start, peak


def resident_bytes(pid):
    try:
        pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
        children = Path(f"/proc/{pid}/task/{pid}/children").read_text().split()
    except OSError:
        return 0
    return pages * os.sysconf("SC_PAGE_SIZE") + sum(map(resident_bytes, children))


def scale(largest):
    with tempfile.TemporaryDirectory() as folder:
        runs = {count: run_command(count, Path(folder)) for count in (largest // 10, largest)}
    rows = [
        (f"{count:,}", f"{took:.1f}", f"{took / runs[largest // 10][0]:.1f}x", f"{peak / 1e6:,.0f}")
        for count, (took, peak) in runs.items()
    ]
    print_table("A digest on two cores", ("Articles", "Seconds", "Time", "Peak MB"), rows)


if __name__ == "__main__":
    quality()
    scale(int(sys.argv[1]) if sys.argv[1:] else LARGEST)
