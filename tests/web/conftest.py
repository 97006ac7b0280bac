import os
import re
import signal
import subprocess
import sys
from contextlib import contextmanager
from types import SimpleNamespace

import pytest


@pytest.fixture(scope="session")
def start_server(tmp_path_factory):
    """Runs the real command on a free port, with no model in its cache."""
    pytest.importorskip("fastapi")

    @contextmanager
    def started(*args, status=0, said="", **env):
        home = tmp_path_factory.mktemp("server")
        scratch = home / "scratch"
        scratch.mkdir()
        folders = {"HF_HUB_CACHE": str(home / "hub"), "TMPDIR": str(scratch)}
        with subprocess.Popen(
            [sys.executable, "-m", "saaransh", "serve", "--port", "0", *map(str, args)],
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            encoding="utf-8",
            cwd=home,
            env=os.environ | folders | env,
        ) as process:
            try:
                greeting = process.stdout.readline()
                assert "http://" in greeting, greeting
                url = re.search(r"http://\S+", greeting)[0]
                yield SimpleNamespace(url=url, scratch=scratch, process=process)
            finally:
                process.send_signal(signal.SIGINT)
                log = process.communicate(timeout=60)[0]
        # Whatever the tests sent it, it logs nothing and leaves nothing behind.
        assert (re.sub(said, "", log), process.returncode, list(scratch.iterdir())) == (
            "",
            status,
            [],
        )

    return started


@pytest.fixture(scope="session")
def server(start_server):
    with start_server() as running:
        yield running


@pytest.fixture
def client(server):
    httpx = pytest.importorskip("httpx2")
    with httpx.Client(base_url=server.url, timeout=120, trust_env=False) as opened:
        yield opened


@pytest.fixture(scope="session")
def book(samples):
    """About 250,000 characters: past what the server and the page treat as an article."""
    return "\n".join(samples["hi"][1].replace("।", f" {part}।") for part in range(230))
