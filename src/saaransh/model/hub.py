"""Pretrained models, for the `neural` extra: where they are, and where they run."""

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from saaransh.errors import ModelError, SaaranshError, require

# A repository often holds its weights in several formats; these patterns fetch only one.
_SETTINGS = ["*.json", "*.txt", "*.model"]
_WEIGHT_FORMATS = ("*.safetensors", "*pytorch_model*.bin")
_VOCABULARIES = ("tokenizer.json", "vocab*", "*.model")
# `_cached` looks for these, so they are fetched last, and a broken download is taken up again.
_PIPELINE, _CONFIG = "modules.json", "config.json"
_OTHER_RUNTIMES = ["onnx/*", "openvino/*", "coreml/*"]


def local_model(name: str | os.PathLike[str], *, pooled: bool = False) -> Path:
    """The folder of a model given by folder or hub name. Only a first use needs the network.

    `pooled` asks also for the steps that make one vector of a sentence, if the model has any.
    """
    folder, name = Path(name).expanduser(), os.fspath(name)
    if folder.is_dir():
        return folder
    if folder.is_absolute() or name.startswith(".") or folder.exists():
        raise ModelError(f"{name} is not a folder. Give a model's folder or its name on the hub.")
    hub = require("huggingface_hub", "neural")
    try:
        return _cached(hub, name, pooled) or _download(hub, name)
    except (hub.errors.RepositoryNotFoundError, hub.errors.HFValidationError) as error:
        raise ModelError(
            f"{name} is neither a folder nor a model that the Hugging Face hub lets you read. "
            "Check the name, or log in with `hf auth login`."
        ) from error
    except Exception as error:  # the hub passes on the errors of whichever HTTP client it uses
        raise ModelError(
            f"The model {name} is not on this machine, or not whole, and could not be downloaded "
            f"({type(error).__name__}). Connect to the network once, or give a model's folder."
        ) from error


def _cached(hub: Any, name: str, pooled: bool) -> Path | None:
    """Other programs share the cache, and fetch only the files that they need."""
    config = hub.try_to_load_from_cache(name, _CONFIG)
    if not isinstance(config, str):
        return None
    folder = Path(config).parent
    needs = [_WEIGHT_FORMATS, _VOCABULARIES]
    whole = all(any(any(folder.glob(pattern)) for pattern in need) for need in needs)
    if pooled and not (folder / _PIPELINE).exists():
        whole = whole and _is_known_to_lack(hub, name, _PIPELINE)
    return folder if whole else None


def _is_known_to_lack(hub: Any, name: str, path: str) -> bool:
    try:
        return all(file.path != path for file in hub.get_cached_repo_tree(name))
    except hub.errors.CachedRepoTreeNotFoundError:
        return hub.try_to_load_from_cache(name, path) is not None  # a 404 is cached too


def _download(hub: Any, name: str) -> Path:
    with _logs_off("huggingface_hub"):
        listed = [file.rfilename for file in hub.model_info(name, timeout=30).siblings]

    def matching(*patterns: str) -> list[str]:
        found = hub.utils.filter_repo_objects(
            listed, allow_patterns=list(patterns), ignore_patterns=_OTHER_RUNTIMES
        )
        return list(found)

    files = matching(*_SETTINGS) + next(filter(None, map(matching, _WEIGHT_FORMATS)), [])
    new = [file for file in files if not isinstance(hub.try_to_load_from_cache(name, file), str)]
    # Each file is asked for its size, since a mirror's listing may leave sizes out.
    sizes = (hub.get_hf_file_metadata(hub.hf_hub_url(name, file)).size for file in new)
    megabytes = sum(filter(None, sizes)) / 1e6
    print(
        f"Downloading {name} ({megabytes:,.0f} MB) to {hub.constants.HF_HUB_CACHE}. "
        "This happens once.",
        file=sys.stderr,
    )
    hub.snapshot_download(name, allow_patterns=sorted({*files} - {_PIPELINE, _CONFIG}))
    if _PIPELINE in files:
        hub.hf_hub_download(name, _PIPELINE)
    return Path(hub.hf_hub_download(name, _CONFIG)).parent


def check_tokenizer(tokenizer: Any, name: object) -> None:
    """Transformers makes up one that a folder lacks, and every word would be unknown to it."""
    if len(tokenizer) <= len(tokenizer.all_special_ids):
        raise ModelError(f"{name} lacks its tokenizer. Give a complete model.")


def best_device() -> str:
    """A GPU where there is one."""
    torch = require("torch", "neural")
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


@contextmanager
def loading(name: object) -> Iterator[None]:
    """Load a model within this: its libraries stay quiet, and a failure is one line."""
    require("torch", "neural")
    bars = require("transformers", "neural").utils.logging
    had_bars = bars.is_progress_bar_enabled()
    bars.disable_progress_bar()
    try:
        with _logs_off("transformers"), _logs_off("sentence_transformers"):
            yield
    except SaaranshError:
        raise
    except Exception as error:  # each weight and tokenizer format has error types of its own
        cause = str(error).strip().partition("\n")[0]
        raise ModelError(
            f"{name} could not be loaded ({cause}). Give a Transformers model's name or folder."
        ) from error
    finally:
        if had_bars:
            bars.enable_progress_bar()


@contextmanager
def _logs_off(library: str) -> Iterator[None]:
    logger = logging.getLogger(library)
    level = logger.level
    logger.setLevel(logging.ERROR)
    try:
        yield
    finally:
        logger.setLevel(level)
