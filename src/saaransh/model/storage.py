"""The model file: NumPy's `.npz`, a zip of plain arrays, read with pickles refused."""

import os
from functools import lru_cache
from typing import IO

import numpy as np

from saaransh.arrays import Array
from saaransh.errors import ModelError
from saaransh.limits import MAX_MODEL_BYTES, check_unpacked
from saaransh.model.chances import Model
from saaransh.model.network import Network
from saaransh.model.priors import ROWS, Priors
from saaransh.options import Options
from saaransh.ranking.sections import Reach
lazy from saaransh.model.migration import from_format_1

FORMAT = 2
_LARGEST_WEIGHT = 1e5  # far past any that training gives, and small enough that no sum overflows
_OUTPUTS = {"sentences": 3, "words": 2, "pairs": 1, "meaning": 3}


def save_model(model: Model, file: IO[bytes]) -> None:
    arrays = {"seen_rows": model.seen} if len(model.seen) else {}
    for name, network in model._asdict().items():
        if isinstance(network, Network):
            arrays[f"features_of_{name}"] = np.array(" ".join(network.inputs))
            arrays |= {f"{name}_{depth}": layer for depth, layer in enumerate(network.layers)}
    np.savez(
        file,
        allow_pickle=False,
        format=np.array(FORMAT),
        encoder=np.array(model.encoder),
        prior_hashes=model.priors.hashes,
        prior_values=model.priors.values.astype(np.float16),
        reach=np.array(model.reach),
        lead_chance=np.array(model.lead_chance),
        **arrays,
    )


def shipped_path(method: str) -> str:
    return os.path.join(os.path.dirname(__file__), "weights", f"{method}.npz")


def model_for(options: Options) -> Model:
    """The model that these options name, or else their method's own."""
    method = str(options["method"])
    path = options.get("model") or shipped_path(method)
    model = load_model(path)
    fitted_for = "hybrid" if model.encoder else "coverage"
    if fitted_for != method:
        raise ModelError(f"{path} was trained for the method {fitted_for}. Use it with that one.")
    return model


def load_model(path: str | os.PathLike[str]) -> Model:
    try:
        status = os.stat(path)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise ModelError(
            f"Cannot read the model {path}: {cause}. Give a file from `saaransh train`."
        ) from error
    return _read(os.path.abspath(path), status.st_mtime_ns, status.st_size)


@lru_cache(maxsize=8)
def _read(path: str, _modified: int, _size: int) -> Model:
    try:
        with open(path, "rb") as file, np.load(file, allow_pickle=False) as stored:
            way_out = "It is more than any model. Give a file from `saaransh train`."
            check_unpacked(stored.zip, MAX_MODEL_BYTES, path, way_out, ModelError)
            if (version := int(stored["format"])) > FORMAT:
                raise ModelError(
                    f"{path} has model format {version}, and this Saaransh reads up to {FORMAT}. "
                    "Upgrade Saaransh."
                )
            return _model(from_format_1(dict(stored)) if version == 1 else dict(stored))
    except ModelError:
        raise
    except Exception as error:  # zip, zlib and NumPy each have their own
        raise ModelError(
            f"{path} is damaged, or is not a Saaransh model. "
            "Copy it again, or run `saaransh train`."
        ) from error


def _model(arrays: dict[str, Array]) -> Model:
    hashes, values = arrays["prior_hashes"], arrays["prior_values"].astype(np.float32)
    reach, lead_chance = Reach(*arrays["reach"].tolist()), float(arrays["lead_chance"])
    seen = arrays.get("seen_rows", np.zeros(0, np.uint64))
    _require(seen.dtype == np.uint64 and seen.ndim == 1)
    _require(0 <= lead_chance <= 1)
    _require(hashes.dtype == np.uint64 and (hashes[1:] > hashes[:-1]).all())
    _require(values.shape == (len(ROWS), len(hashes) + 1) and np.isfinite(values).all())
    _require(arrays["reach"].dtype.kind == "i" and 10 <= reach.section <= reach.longest <= 10_000)
    return Model(
        Priors.of(hashes, values),
        _network(arrays, "sentences"),
        _network(arrays, "words"),
        _network(arrays, "pairs"),
        reach,
        lead_chance,
        str(arrays["encoder"]),
        _network(arrays, "meaning") if "meaning_0" in arrays else None,
        seen,
    )


def _network(arrays: dict[str, Array], name: str) -> Network:
    inputs = str(arrays[f"features_of_{name}"]).split()
    layers = [arrays[f"{name}_{n}"] for n in range(sum(key.startswith(name) for key in arrays))]
    widths = [len(inputs), *map(len, layers)]
    _require(inputs and layers and widths[-1] == _OUTPUTS[name])
    for layer, width in zip(layers, widths, strict=False):
        _require(layer.shape[1:] == (width + 1,) and layer.dtype == np.float32)
        _require((abs(layer) < _LARGEST_WEIGHT).all())
    return Network(inputs, [np.ascontiguousarray(layer) for layer in layers])


def _require(sound: object) -> None:
    if not sound:
        raise ValueError("the arrays do not fit together")
