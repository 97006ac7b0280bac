"""Keeps the encoder's vectors between runs: encoding is by far the slowest step."""

from contextlib import contextmanager
from pathlib import Path

import numpy as np

from saaransh.model.encoder import load_encoder

FOLDER = Path.home() / ".cache" / "saaransh-benchmarks"


@contextmanager
def cached_encoder(name):
    encoder, path = load_encoder(name), FOLDER / f"{Path(name).name}.npz"
    encoder.most_known = 10**9
    if path.exists():
        with np.load(path) as stored:
            texts = stored["texts"].tobytes().decode().split("\n")
            encoder.known |= zip(texts, stored["vectors"], strict=True)
    yield encoder
    FOLDER.mkdir(parents=True, exist_ok=True)
    np.savez(
        path,
        texts=np.frombuffer("\n".join(encoder.known).encode(), np.uint8),
        vectors=np.array(list(encoder.known.values()), np.float16),
    )
