import os
import re
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, suppress
from pathlib import Path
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


@pytest.fixture(scope="session")
def scan():
    """Makes a scan of a page for each text."""
    pytest.importorskip("PIL")
    import scans

    from saaransh.files.documents.ocr.tesseract import installed_packs

    if not {"hin", "eng"} <= installed_packs() or not scans.can_typeset():
        pytest.skip("needs Tesseract and fonts")

    def made(texts, lang, kind="PDF"):
        pages = {text: scans.typeset([text], lang, inches=(7, 2.5))[0] for text in set(texts)}
        return scans.saved([pages[text] for text in texts], kind)

    return made


@pytest.fixture(scope="session")
def wait_until_idle():
    """Waits until no worker of a server is computing, or has a Tesseract of its own."""
    if not Path("/proc/self/task").is_dir():
        pytest.skip("needs /proc")

    def activity(server):
        found = {}
        for path in Path("/proc").glob("[0-9]*/stat"):
            with suppress(OSError):
                state, parent, *others = path.read_text().rpartition(") ")[2].split()
                found[int(path.parent.name)] = int(parent), state, others[9:11]  # its CPU time
        workers = {pid for pid, (parent, *_) in found.items() if parent == server.process.pid}
        is_busy = any(
            parent in workers or (pid in workers and state == "R")
            for pid, (parent, state, _) in found.items()
        )
        return None if is_busy else {pid: found[pid] for pid in workers}

    def wait(server, looks=75):
        before = None
        for _ in range(looks):
            if (now := activity(server)) is not None and now == before:
                return
            before = now
            time.sleep(0.2)
        pytest.fail("The work goes on.")

    return wait


# Not for the session: while Playwright runs, no other test can start an event loop.
@pytest.fixture(scope="module")
def tab():
    playwright = pytest.importorskip("playwright.sync_api")
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("no chromium on PATH, so the page is not tested")
    with playwright.sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=path)
        yield browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()


@pytest.fixture
def page(request, tab, server):
    """A first visit. No test may see a script error, or a request to another host."""
    errors, urls = [], []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "request": lambda sent: urls.append(sent.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_default_timeout(60_000)
    tab.set_viewport_size(getattr(request, "param", {"width": 1280, "height": 720}))
    tab.goto(server.url)
    tab.wait_for_selector("#sample-buttons button")
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    tab.unroute_all()
    assert tab.evaluate("localStorage.clear(), window.ran") is None
    assert not errors
    assert all(url.removeprefix("blob:").startswith("http://127.0.0.1:") for url in urls)
