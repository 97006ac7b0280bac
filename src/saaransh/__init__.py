"""Saaransh: extractive summaries, and their scores, for Indian languages."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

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

if TYPE_CHECKING:
    from saaransh.api import (
        keywords,
        split_sentences,
        summarize,
        summarize_documents,
        summarize_many,
    )
    from saaransh.evaluation.rouge import RougeScores, rouge
    from saaransh.results import Sentence, Summary

__all__ = [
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
    "keywords",
    "rouge",
    "split_sentences",
    "summarize",
    "summarize_documents",
    "summarize_many",
]

# Imported on first use, so that a command pays only for what it runs.
_HOMES = {
    "RougeScores": "evaluation.rouge",
    "Sentence": "results",
    "Summary": "results",
    "rouge": "evaluation.rouge",
    "keywords": "api",
    "split_sentences": "api",
    "summarize": "api",
    "summarize_documents": "api",
    "summarize_many": "api",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> Any:
        if name == "spark":
            return import_module("saaransh.spark")
        if name not in _HOMES:
            raise AttributeError(f"module 'saaransh' has no attribute {name!r}")
        globals()[name] = value = getattr(import_module(f"saaransh.{_HOMES[name]}"), name)
        return value

    def __dir__() -> list[str]:
        return __all__
