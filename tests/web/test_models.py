import asyncio
import socket
from functools import partial

import pytest

from saaransh.errors import ModelError
from saaransh.model.hub import local_model
from saaransh.options import declared
from saaransh.web.lanes import Lane

pytest.importorskip("fastapi")


def test_the_servers_model_goes_only_to_methods_that_take_one(monkeypatch):
    from saaransh.web.schemas import WithOptions
    from saaransh.web.service import Service

    monkeypatch.setitem(declared(), "model", declared()["model"]._replace(methods=("lsa",)))
    options = Service("own.npz").options
    assert options(WithOptions(method="LSA")) == {"method": "lsa", "model": "own.npz"}
    assert options(WithOptions(method="lead")) == {"method": "lead"}


def test_a_model_that_cannot_be_used_stops_the_command(run, tmp_path):
    (tmp_path / "bad.npz").write_text("not a model")
    done = run("serve", "--port", 0, "--model", "bad.npz")
    assert (done.returncode, done.stderr.count("\n")) == (1, 1)


def test_a_worker_cannot_start_a_download(monkeypatch, tmp_path):
    pytest.importorskip("huggingface_hub")
    lane = Lane(1, most_waiting=0)
    with socket.create_server(("127.0.0.1", 0)) as hub:
        monkeypatch.setenv("HF_ENDPOINT", f"http://127.0.0.1:{hub.getsockname()[1]}")
        monkeypatch.setenv("HF_HUB_CACHE", str(tmp_path))
        monkeypatch.setenv("HF_HUB_OFFLINE", "0")
        with pytest.raises(ModelError, match="not on this machine"):
            asyncio.run(lane.run(partial(local_model, "made-up/encoder")))
        lane.close()
        hub.setblocking(False)
        with pytest.raises(BlockingIOError):
            hub.accept()
