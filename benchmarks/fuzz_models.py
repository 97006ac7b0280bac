"""Damages model files at random for a while: `fuzz_models.py [SECONDS]`.

Each must give a summary, with no warning, or else a `ModelError`.
"""

import io
import random
import sys
import tempfile
import time
import warnings
from contextlib import suppress
from itertools import count
from pathlib import Path

import numpy as np

from saaransh import ModelError, summarize
from saaransh.model.storage import shipped_path

TEXT = "The ferry leaves at dawn. Tickets cost ten rupees. The ferry returns at noon. " * 2
FILES = (shipped_path("coverage"), Path(__file__).parents[1] / "tests/stored/coverage-format-1.npz")
CHANGES = (
    lambda array: array[..., :-1],
    lambda array: array[:0],
    lambda array: array[::-1],
    lambda array: array.T,
    lambda array: array[None],
    lambda array: array.ravel(),
    lambda array: array.astype(str),
    lambda array: array.astype(np.float64),
    lambda array: array * 1000,
    lambda array: -array,
    lambda array: np.zeros_like(array),
    lambda array: np.full_like(array, 60_000),
    lambda array: np.array(np.nan),
)


def damaged(rng):
    path = rng.choice(FILES)
    if rng.random() < 0.3:
        data = bytearray(Path(path).read_bytes())
        data[rng.choice((rng.randrange(200), -rng.randrange(1500)))] = rng.randrange(256)
        return data
    with np.load(path) as stored:
        arrays = dict(stored)
    for name in rng.sample(sorted(arrays), rng.randint(1, 2)):
        array = arrays.pop(name)
        with suppress(Exception):  # a change that does not apply leaves the array out
            arrays[name] = rng.choice(CHANGES)(array)
    file = io.BytesIO()
    np.savez(file, **arrays)
    return file.getvalue()


def main(seconds=60):
    warnings.simplefilter("error")
    deadline = time.monotonic() + float(seconds)
    with tempfile.TemporaryDirectory() as folder:
        for seed in count():
            path = Path(folder, f"{seed}.npz")
            path.write_bytes(damaged(random.Random(seed)))
            try:
                assert summarize(TEXT, model=path).text
            except ModelError:
                pass
            except Exception as error:
                print(f"Seed {seed}: {error!r}")
            path.unlink()
            if time.monotonic() > deadline:
                print(f"Tried {seed + 1:,} files.")
                return


if __name__ == "__main__":
    main(*sys.argv[1:])
