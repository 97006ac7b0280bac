"""`saaransh batch` beside `summarize_many`. With --memory, the peak memory of a million rows."""

import argparse
import os
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import cycle, islice
from pathlib import Path

import corpus
from timing import ONE_THREAD, best_seconds, print_table

import saaransh
from saaransh.files.output import write_table
from saaransh.methods import METHODS


def make_table(path, texts, rows):
    write_table(path, ["id", "Article"], enumerate(islice(cycle(texts), rows)))
    return path


def run_batch(table, output, *flags):
    """Runs the command, and returns the peak memory of its largest process, in MB."""
    command = [sys.executable, "-m", "saaransh", "batch", table, "-o", output, *flags]
    process = subprocess.Popen(command, stderr=subprocess.DEVNULL, env=os.environ | ONE_THREAD)
    _, status, usage = os.wait4(process.pid, 0)
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        raise subprocess.CalledProcessError(process.returncode, command)
    return usage.ru_maxrss // (1024**2 if sys.platform == "darwin" else 1024)


def speeds(table, texts, rows, method):
    def library():
        for _ in saaransh.summarize_many(islice(cycle(texts), rows), method=method):
            pass

    def command(jobs):
        output = table.with_name(f"out{table.suffix}")
        return lambda: run_batch(table, output, "--method", method, "--jobs", jobs)

    many, one, two = (rows / best_seconds(work, 1) for work in (library, *map(command, "12")))
    rates = (f"{rate:,.0f}" for rate in (many, one, two))
    return [table.suffix[1:], method, f"{rows:,}", *rates, f"{one / many:.0%}", f"{two / one:.2f}x"]


def report_speed(folder, texts, rows):
    runs = [("csv", "paper", rows), ("jsonl", "paper", rows // 4), ("parquet", "paper", rows // 4)]
    if "coverage" in METHODS:
        runs.append(("csv", "coverage", rows // 4))
    header = ["Format", "Method", "Rows", "summarize_many", "batch, 1 job", "batch, 2 jobs"]
    print_table(
        "Articles a second, ILSUM 2022; batch includes its start-up",
        [*header, "1 job / library", "2 jobs / 1"],
        [
            speeds(make_table(folder / f"in.{suffix}", texts, count), texts, count, method)
            for suffix, method, count in runs
        ],
    )


def report_memory(folder, texts, rows):
    short, results = [text[:600] for text in texts], []
    for suffix in ("csv", "parquet"):
        for count in (rows // 10, rows):
            # Linux starts a child's peak at its parent's size, so another process makes the table.
            with ProcessPoolExecutor(1) as pool:
                table = pool.submit(make_table, folder / f"in.{suffix}", short, count).result()
            peak = run_batch(table, folder / f"out.{suffix}", "--jobs", "2")
            results.append([suffix, f"{count:,}", peak])
    title = "Peak memory of batch's largest process, on texts of 600 characters"
    print_table(title, ["Format", "Rows", "MB"], results)


def main(rows=100_000, memory=False):
    texts = corpus.ilsum_articles()
    saaransh.summarize(texts[0])
    with tempfile.TemporaryDirectory() as folder:
        (report_memory if memory else report_speed)(Path(folder), texts, rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int)
    parser.add_argument("--memory", action="store_true")
    arguments = parser.parse_args()
    main(arguments.rows or (1_000_000 if arguments.memory else 100_000), arguments.memory)
