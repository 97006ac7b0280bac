"""Spark beside `saaransh batch`, Parquet to Parquet, on the same cores."""

import argparse
import os
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import corpus
import pyarrow as pa
import pyarrow.parquet as pq
from batch import run_batch
from timing import ONE_THREAD, best_seconds, print_table

import saaransh
from saaransh.options import DEFAULT_METHOD
from saaransh.pipeline.workers import usable_cores

ROWS, GROUP_ROWS = 250_000, 2000


def make_table(path, texts, rows):
    """Without a dictionary, which would store each repeated article only once."""
    schema, articles = pa.schema([("id", pa.int64()), ("text", pa.string())]), cycle(texts)
    with pq.ParquetWriter(path, schema, use_dictionary=False) as writer:
        for start in range(0, rows, GROUP_ROWS):
            ids = range(start, min(start + GROUP_ROWS, rows))
            writer.write_table(pa.table([ids, list(islice(articles, len(ids)))], schema=schema))
    return path


def run_spark(spark, table, output, method):
    summarized = saaransh.spark.summarize(spark.read.parquet(str(table)), method=method)
    summarized.select("id", "summary").write.parquet(str(output))


def summaries(path):
    return pq.read_table(path).sort_by("id")["summary"].fill_null("").to_pylist()


def main(rows=ROWS, method=DEFAULT_METHOD):
    os.environ.update(ONE_THREAD, SPARK_LOCAL_IP="127.0.0.1")
    cores, texts = usable_cores(), corpus.ilsum_articles()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        table = make_table(folder / "in.parquet", texts, rows)
        ours, sparks = folder / "batch.parquet", folder / "spark"
        flags = ("--method", method, "--jobs", str(cores))
        batch = best_seconds(lambda: run_batch(table, ours, *flags), 1)
        began = time.perf_counter()
        with saaransh.spark.local_session() as spark:
            start_up = time.perf_counter() - began
            job = best_seconds(lambda: run_spark(spark, table, sparks, method), 1)
        same = sum(a == b for a, b in zip(summaries(ours), summaries(sparks), strict=True))

    def line(name, seconds):
        rate = rows / seconds
        core_hours = 100_000_000 / rate * cores / 3600
        return [
            name,
            f"{seconds:.1f}",
            f"{rate:,.0f}",
            f"{batch / seconds:.0%}",
            f"{core_hours:.0f}",
        ]

    print_table(
        f"Parquet to Parquet: {rows:,} ILSUM 2022 articles, {method}, {cores} cores; "
        f"{same:,} summaries are the same",
        ["Run", "Seconds", "Articles a second", "Of batch", "Core-hours for 100 million"],
        [
            line("saaransh batch", batch),
            line("Spark, its first job", job),
            line("Spark, with its start-up", start_up + job),
        ],
    )


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rows", type=int, default=ROWS)
    parser.add_argument("--method", default=DEFAULT_METHOD)
    main(**vars(parser.parse_args()))
