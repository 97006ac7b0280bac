"""Saaransh: extractive summaries, and their scores, for Indian languages."""

from saaransh.errors import (
    EmptyTextError,
    InputError,
    MissingExtraError,
    ModelError,
    OptionError,
    OutputError,
    SaaranshError,
    TooLargeError,
    WorkerError,
)
from saaransh.version import __version__ as __version__
lazy from saaransh import spark as spark
lazy from saaransh.api import (
    compress,
    digest,
    keywords,
    split_sentences,
    summarize,
    summarize_documents,
    summarize_many,
)
lazy from saaransh.evaluation.compare.study import compare
lazy from saaransh.evaluation.rouge import RougeScores, rouge
lazy from saaransh.pipeline.digest.results import Digest
lazy from saaransh.results import Sentence, Summary

__all__ = [
    "Digest",
    "EmptyTextError",
    "InputError",
    "MissingExtraError",
    "ModelError",
    "OptionError",
    "OutputError",
    "RougeScores",
    "SaaranshError",
    "Sentence",
    "Summary",
    "TooLargeError",
    "WorkerError",
    "compare",
    "compress",
    "digest",
    "keywords",
    "rouge",
    "split_sentences",
    "summarize",
    "summarize_documents",
    "summarize_many",
]
