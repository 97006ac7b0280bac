"""Reads the evaluation corpus, a folder that is not part of the project."""

import csv
import gzip
import json
import os
from pathlib import Path

FOLDER = Path(os.environ.get("SAARANSH_CORPUS", Path(__file__).parents[2] / "shared" / "corpus"))


def read_jsonl(path):
    with gzip.open(path, "rt", encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]


def sets(kind):
    """The rows of each set of `labelled`, `sentences`, `topics` or `articles`, by name."""
    paths = sorted((FOLDER / kind).glob("*.jsonl.gz"))
    return {path.name.removesuffix(".jsonl.gz"): read_jsonl(path) for path in paths}


def ilsum_articles(*langs):
    """The ILSUM 2022 articles, by default in all three languages."""
    csv.field_size_limit(10**9)
    texts = []
    for lang in langs or ("hi", "gu", "en"):
        path = FOLDER / "articles" / f"ilsum2022.{lang}.csv.gz"
        with gzip.open(path, "rt", encoding="utf-8", newline="") as file:
            texts += [row["Article"] for row in csv.DictReader(file)]
    return texts
