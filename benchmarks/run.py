"""Runs the benchmarks one after another: `run.py [NAME...]`. Each prints Markdown tables."""

import os
import subprocess
import sys

import corpus
from timing import HERE, ONE_THREAD

SPEED = ("headline", "classic", "rouge_speed", "long_text", "batch", "server", "ocr", "spark_speed")
QUALITY = (
    "sentences",
    "paper_agreement",
    "rouge_agreement",
    "readability",
    "essentials",
    "keywords",
    "questions",
    "digest",
    "quality",
)
# Only by name: these download large models, and use every core.
NEURAL = ("bertscore", "embeddings")


def main(names):
    if unknown := set(names) - {*SPEED, *QUALITY, *NEURAL}:
        sys.exit(f"No benchmark {min(unknown)}. Choose from {', '.join(SPEED + QUALITY + NEURAL)}.")
    if not corpus.FOLDER.is_dir():
        sys.exit("No corpus was found. Set SAARANSH_CORPUS; see docs/benchmarks.md.")
    for name in names or SPEED + QUALITY:
        environment = os.environ | ({} if name in NEURAL else ONE_THREAD)
        subprocess.run([sys.executable, HERE / f"{name}.py"], env=environment, check=True)


if __name__ == "__main__":
    main(sys.argv[1:])
