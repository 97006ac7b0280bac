import asyncio
import socket
from functools import partial
from pathlib import Path

import pytest

from saaransh.errors import ModelError
from saaransh.model.hub import local_model
from saaransh.model.storage import load_model, save_model
from saaransh.web.lanes import Lane

pytest.importorskip("fastapi")


STORED = Path(__file__).parents[1] / "stored"


@pytest.mark.parametrize(("own", "other"), [("coverage", "hybrid"), ("hybrid", "coverage")])
def test_the_servers_model_goes_only_to_its_own_method(own, other):
    from saaransh.web.schemas import WithOptions
    from saaransh.web.service import Service

    model = str(STORED / f"{own}-format-1.npz")
    options = Service(model).options
    assert options(WithOptions()) == {"method": own, "model": model}
    assert options(WithOptions(method=own.upper())) == {"method": own, "model": model}
    assert options(WithOptions(method=other)) == {"method": other}


def test_a_hybrid_model_answers_default_requests(start_server, tmp_path):
    pytest.importorskip("sentence_transformers")
    httpx = pytest.importorskip("httpx2")
    model = load_model(STORED / "hybrid-format-1.npz")
    with open(tmp_path / "own.npz", "wb") as file:
        save_model(model._replace(encoder=str(STORED / "encoder")), file)
    with (
        start_server("--model", tmp_path / "own.npz") as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
    ):
        for asked, method in (({}, "hybrid"), ({"method": "coverage"}, "coverage")):
            reply = client.post("/api/summarize", json={"text": "It rained all day."} | asked)
            assert reply.json()["method"] == method
        settings = client.get("/api/settings").json()
        assert "hybrid" == settings["default_method"] in settings["methods"]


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
