"""The model file: NumPy's `.npz`, a zip of plain arrays, read with pickles refused."""

import os
from functools import lru_cache
from itertools import pairwise
from typing import IO

import numpy as np

from saaransh.arrays import Array
from saaransh.errors import ModelError
from saaransh.limits import MAX_MODEL_BYTES, check_unpacked
from saaransh.model.chances import Model
from saaransh.model.network import Network
from saaransh.model.priors import Priors
from saaransh.options import Options

FORMAT = 1
FEATURE_COUNTS = {"sentences": 66, "words": 26, "pairs": 17, "meaning": 13}
_OUTPUTS = {"sentences": 3, "words": 2, "pairs": 1}


def save_model(model: Model, file: IO[bytes]) -> None:
    layers = {
        f"{name}_{depth}": layer
        for name in _OUTPUTS
        for depth, layer in enumerate(getattr(model, name).layers)
    }
    np.savez(
        file,
        allow_pickle=False,
        format=np.array(FORMAT),
        encoder=np.array(model.encoder),
        prior_hashes=model.priors.hashes,
        prior_values=model.priors.values.astype(np.float16),
        **layers,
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
            return _model(dict(stored))
    except ModelError:
        raise
    except Exception as error:  # zip, zlib and NumPy each have their own
        raise ModelError(
            f"{path} is damaged, or is not a Saaransh model. "
            "Copy it again, or run `saaransh train`."
        ) from error


def _model(arrays: dict[str, Array]) -> Model:
    encoder = str(arrays["encoder"])
    hashes, values = arrays["prior_hashes"], arrays["prior_values"].astype(np.float32)
    sound = hashes.dtype == np.uint64 and values.shape == (2, len(hashes) + 1)
    sound = sound and bool((hashes[1:] > hashes[:-1]).all() and np.isfinite(values).all())
    networks = {}
    for name, outputs in _OUTPUTS.items():
        layers = [arrays[f"{name}_{n}"] for n in range(sum(key.startswith(name) for key in arrays))]
        inputs = FEATURE_COUNTS[name] + (
            FEATURE_COUNTS["meaning"] if encoder and name == "sentences" else 0
        )
        sound = sound and layers[0].shape[1] == inputs + 1 and len(layers[-1]) == outputs
        sound = sound and all(len(a) + 1 == b.shape[1] for a, b in pairwise(layers))
        sound = sound and all(a.dtype == np.float32 and np.isfinite(a).all() for a in layers)
        networks[name] = Network([np.ascontiguousarray(layer) for layer in layers])
    if not sound:
        raise ValueError("the arrays do not fit together")
    return Model(Priors.of(hashes, values), encoder=encoder, **networks)
