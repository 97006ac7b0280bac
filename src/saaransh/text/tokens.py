"""Counts tokens as the user's language model does, for the `tokens` extra."""

import json
import os
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from typing import Any

import numpy as np

from saaransh.arrays import Ints
from saaransh.errors import ModelError, OptionError, require

type Tokenizer = str | os.PathLike[str] | Callable[[list[str]], Sequence[int]]
type Counter = Callable[[Sequence[str]], Ints]

_FILE = "tokenizer.json"
_WAY_OUT = f"Give a {_FILE} file, or the hub name of a model that has one."
_NO_COUNTS = (
    "A tokenizer function must take a list of texts and return a whole number for each, "
    "as in: lambda texts: [len(encode(text)) for text in texts]."
)
_TEXTS_AT_ONCE = 2000  # an encoding holds several strings for each token
_TRIAL = ["A trial: 1,234 words.", "किसानों ने कहा।", "விவசாயிகள் கூறினர்.", "کسانوں نے کہا۔"]


def counter(tokenizer: Tokenizer) -> Counter:
    """From a file, a model's folder, a name on the hub, or a function from texts to counts."""
    if callable(tokenizer):
        return partial(_checked_counts, tokenizer)
    path = tokenizer_file(tokenizer)
    return partial(_count, _load(path, os.stat(path).st_mtime_ns))


def fingerprint(tokenizer: Tokenizer) -> int:
    """Tells one tokenizer from another: a file by its contents, a function by a few counts."""
    if callable(tokenizer):
        return zlib.crc32(counter(tokenizer)(_TRIAL).tobytes())
    with open(tokenizer_file(tokenizer), "rb") as file:
        return zlib.crc32(file.read())


def tokenizer_file(name: str | os.PathLike[str]) -> str:
    """Only the first use of a name on the hub needs the network."""
    path = os.path.expanduser(name)
    if os.path.isdir(path):
        path = os.path.join(path, _FILE)
    if os.path.isfile(path):
        return path
    if os.path.isabs(path) or path.startswith(".") or path.endswith((".json", ".model")):
        raise ModelError(f"The tokenizer {path} does not exist. {_WAY_OUT}")
    return _from_hub(path)


@lru_cache(maxsize=4)
def _from_hub(name: str) -> str:
    require("tokenizers", "tokens")
    hub = require("huggingface_hub", "tokens")
    try:
        cached = hub.try_to_load_from_cache(name, _FILE)
        return cached if isinstance(cached, str) else str(hub.hf_hub_download(name, _FILE))
    except Exception as error:  # the hub passes on the errors of whichever HTTP client it uses
        raise ModelError(
            f"Unknown tokenizer {name!r}: it is no file, and the Hugging Face hub "
            f"{_refusal(hub.errors, error)}. {_WAY_OUT}"
        ) from error


def _refusal(errors: Any, error: Exception) -> str:
    if isinstance(error, errors.GatedRepoError):
        return "gives it only after `hf auth login`"
    if isinstance(error, errors.RemoteEntryNotFoundError):
        return f"has no {_FILE} under that name"
    if isinstance(error, errors.RepositoryNotFoundError | errors.HFValidationError):
        return "has no such model that you may read"
    return "could not be reached, or did not give it"


@lru_cache(maxsize=4)
def _load(path: str, modified: int) -> Any:
    library = require("tokenizers", "tokens")
    try:
        with open(path, encoding="utf-8-sig") as file:
            # A file may be set to pad or cut every text to one length, which would hide the count.
            settings = json.load(file) | {"padding": None, "truncation": None}
        loaded = library.Tokenizer.from_str(json.dumps(settings))
        # Version 1 must compile it. Transformers holds the library at 0.23, with no such step.
        return loaded.compile() if hasattr(loaded, "compile") else loaded
    except Exception as error:  # the library raises nothing more specific
        raise ModelError(f"{path} cannot be read as a tokenizer. {_WAY_OUT}") from error


def _count(loaded: Any, texts: Sequence[str]) -> Ints:
    """Without the marks that a model puts around a whole prompt."""
    counts: list[int] = []
    for at in range(0, len(texts), _TEXTS_AT_ONCE):
        # A lone surrogate cannot cross into the tokenizer.
        some = [
            text.encode(errors="surrogatepass").decode(errors="replace")
            for text in texts[at : at + _TEXTS_AT_ONCE]
        ]
        try:
            counts += map(len, loaded.encode_batch(some, add_special_tokens=False))
        except Exception as error:
            raise ModelError(
                f"The tokenizer fails on this text ({error}). Give another."
            ) from error
    return np.array(counts, np.intp)


def _checked_counts(function: Callable[[list[str]], Any], texts: Sequence[str]) -> Ints:
    try:
        counts = np.array(list(function(list(texts))))
    except (TypeError, ValueError, AttributeError) as error:  # as from one that takes a single text
        raise OptionError(_NO_COUNTS) from error
    if counts.shape != (len(texts),) or counts.dtype.kind not in "iu" or (counts < 0).any():
        raise OptionError(_NO_COUNTS)
    return counts.astype(np.intp)
