import io
import os
import pickle
from pathlib import Path

import numpy as np
import pytest

from saaransh import ModelError, summarize
from saaransh.model.storage import load_model, save_model, shipped_path

TEXT = "The ferry leaves at dawn. Tickets cost ten rupees. The ferry returns at noon."
SHIPPED = Path(shipped_path("coverage"))


def altered(**changes):
    file = io.BytesIO()
    with np.load(SHIPPED) as stored:
        arrays = {
            name: value for name, value in (dict(stored) | changes).items() if value is not None
        }
    np.savez_compressed(file, **arrays)
    return file.getvalue()


def flipped(data):
    return data[: len(data) // 2] + bytes([data[len(data) // 2] ^ 1]) + data[len(data) // 2 + 1 :]


def test_the_shipped_models_are_small():
    assert sum(os.path.getsize(shipped_path(name)) for name in ("coverage", "hybrid")) < 5_000_000


def test_a_model_survives_saving(tmp_path):
    with open(tmp_path / "copy", "wb") as file:
        save_model(load_model(SHIPPED), file)
    assert summarize(TEXT, model=tmp_path / "copy") == summarize(TEXT)


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"", "damaged"),
        (lambda: b"id,summary\n", "damaged"),
        (lambda: pickle.dumps({"format": 1}), "damaged"),
        (lambda: SHIPPED.read_bytes()[:9000], "damaged"),
        (lambda: flipped(SHIPPED.read_bytes()), "damaged"),
        (lambda: altered(words_1=None), "damaged"),
        (lambda: altered(pairs_0=np.zeros((24, 3), np.float32)), "damaged"),
        (lambda: altered(reach=np.array([2000, 0])), "damaged"),
        (lambda: altered(features_of_words=np.array("count")), "damaged"),
        (lambda: altered(prior_values=np.array([{}])), "damaged"),
        (lambda: altered(format=np.array(3), words_0=None), "format 3.*Upgrade"),
        (lambda: altered(spare=np.zeros(101_000_000, np.uint8)), "more than any model"),
        (lambda: Path(shipped_path("hybrid")).read_bytes(), "trained for the method hybrid"),
    ],
)
def test_a_bad_file_is_named_with_its_cause(tmp_path, make, cause):
    (tmp_path / "bad.npz").write_bytes(make())
    with pytest.raises(ModelError, match=f"bad.npz.*{cause}"):
        summarize(TEXT, model=tmp_path / "bad.npz")


def test_a_missing_file_gets_one_line(run):
    done = run("summarize", "--model", "none.npz", stdin=TEXT)
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)
    assert "none.npz: No such file" in done.stderr


def test_a_feature_from_a_later_release_asks_for_an_upgrade(tmp_path):
    names = " ".join(["novelty", *load_model(SHIPPED).pairs.inputs[1:]])
    (tmp_path / "new.npz").write_bytes(altered(features_of_pairs=np.array(names)))
    with pytest.raises(ModelError, match=r"novelty.*Upgrade"):
        summarize(TEXT, model=tmp_path / "new.npz")


def test_a_format_1_model_is_saved_as_the_same_model(tmp_path):
    old = Path(__file__).parents[1] / "stored" / "coverage-format-1.npz"
    with open(tmp_path / "new.npz", "wb") as file:
        save_model(load_model(old), file)
    assert summarize(TEXT, model=tmp_path / "new.npz") == summarize(TEXT, model=old)
