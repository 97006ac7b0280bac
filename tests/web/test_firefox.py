"""The page's main paths in a stock Firefox, which Playwright cannot drive, over WebDriver BiDi."""

import itertools
import json
import re
import shutil
import subprocess
import threading
import time

import pytest
from web.browsing import DESKTOP, MARKED, PHONE, written

import saaransh

connect = pytest.importorskip("websockets.sync.client").connect

SENTENCES = "[...document.querySelectorAll('.summary [role=button]')].map(e => e.textContent)"


class Firefox:
    def __init__(self, socket, downloads):
        self.socket, self.downloads, self.ids, self.errors = (
            socket,
            downloads,
            itertools.count(),
            [],
        )
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])
        saving = {"type": "allowed", "destinationFolder": str(downloads)}
        self.send("browser.setDownloadBehavior", downloadBehavior=saving)
        self.tab = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(
            json.dumps({"id": (own := next(self.ids)), "method": method, "params": params})
        )
        while (reply := json.loads(self.socket.recv(120))).get("id") != own:
            if reply["params"].get("type") == "javascript":
                self.errors.append(reply["params"]["text"])
        assert reply["type"] == "success", reply
        return reply["result"]

    def _remote(self, script):
        target = {"context": self.tab}
        reply = self.send("script.evaluate", expression=script, target=target, awaitPromise=True)
        assert reply["type"] == "success", reply
        return reply["result"]

    def _node(self, selector):
        script = f"(e => e?.checkVisibility() && (e.scrollIntoView({{block: 'center'}}), e))(document.querySelector({selector!r}))"
        wait_for(lambda: self._remote(script)["type"], "node")
        return {"sharedId": self._remote(script)["sharedId"]}

    def _act(self, kind, *actions):
        self.send("input.performActions", context=self.tab, actions=[{"type": kind, "id": kind, "actions": actions}])  # fmt: skip

    def value(self, script):
        return json.loads(self._remote(f"JSON.stringify(({script}) ?? null)")["value"])

    def expect(self, script, expected):
        wait_for(lambda: self.value(script), expected)

    def click(self, selector):
        origin = {"type": "element", "element": self._node(selector)}
        move = {"type": "pointerMove", "x": 0, "y": 0, "origin": origin}
        self._act(
            "pointer", move, *({"type": f"pointer{way}", "button": 0} for way in ("Down", "Up"))
        )

    def paste(self, text):
        self.click("#paper")
        self._remote(f"navigator.clipboard.writeText({json.dumps(text)})")
        control = "\ue009"
        steps = [("Down", control), *((way, key) for key in "av" for way in ("Down", "Up")), ("Up", control)]  # fmt: skip
        self._act("key", *({"type": f"key{way}", "value": key} for way, key in steps))

    def open(self, *paths):
        picker = {"sharedId": self._remote("document.getElementById('file')")["sharedId"]}
        self.send("input.setFiles", context=self.tab, element=picker, files=list(map(str, paths)))

    def expect_download(self, selector, name, expected):
        (path := self.downloads / name).unlink(missing_ok=True)
        self.click(selector)
        wait_for(lambda: path.exists() and path.read_bytes(), expected)


def wait_for(look, expected):
    deadline = time.monotonic() + 60
    while (seen := look()) != expected and time.monotonic() < deadline:
        time.sleep(0.1)
    assert seen == expected


@pytest.fixture(scope="module")
def started(tmp_path_factory):
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if not path:
        pytest.skip("no Firefox on PATH")
    profile, downloads = map(tmp_path_factory.mktemp, ("firefox", "downloads"))
    command = [path, "--headless", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True
    ) as process:
        try:
            address = next(
                found[0] for line in process.stderr if (found := re.search(r"ws://\S+", line))
            )
            threading.Thread(target=process.stderr.read, daemon=True).start()
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Firefox(socket, downloads)
        finally:
            process.terminate()


@pytest.fixture(params=[DESKTOP, PHONE], ids=["desktop", "phone"])
def firefox(request, started, server):
    started.send("browsingContext.setViewport", context=started.tab, viewport=request.param)
    started.send("browsingContext.navigate", context=started.tab, url=server.url, wait="complete")
    started.expect("!!document.querySelector('#sample-buttons button')", True)
    yield started
    assert started.value("document.documentElement.scrollWidth") <= request.param["width"]
    assert not started.errors


def test_a_paste_is_summarized_and_marked_and_replaces_a_sample(firefox, samples):
    firefox.click("#sample-buttons [lang=ur]")
    firefox.expect("document.querySelector('.summary').dir", "rtl")
    firefox.paste(text := samples["te"][1])
    chosen = [text[start:end] for start, end in saaransh.summarize(text).spans]
    firefox.expect(SENTENCES, chosen)
    assert firefox.value(f"({MARKED})('chosen')") == chosen
    assert firefox.value("document.getElementById('title').value") == ""
    assert firefox.value("document.querySelector('.summary').getBoundingClientRect().bottom <= innerHeight")  # fmt: skip


def test_a_scan_and_subtitles_give_one_summary_with_places(firefox, scan, run, tmp_path):
    (tmp_path / "a.png").write_bytes(scan(["The new bridge was opened on Monday."], "en", "PNG"))
    talk = written(tmp_path / "b.srt", "1\n00:01:07,000 --> 00:01:09,000\nThe lake is full again.")
    firefox.open(tmp_path / "a.png", talk)
    printed = run("summarize", "a.png", "b.srt").stdout
    assert "[a.png, page 1]" in printed or "[b.srt, 1:07]" in printed
    firefox.expect(SENTENCES, [line.partition(" [")[0] for line in printed.splitlines()])
    firefox.expect_download(".download", "summary-coverage.txt", printed.encode())


def test_an_outline(firefox, samples, run, tmp_path):
    parts = enumerate(samples["hi"][1].split("\n\n"))
    firefox.open(
        written(tmp_path / "a.md", "".join(f"## भाग {n}\n\n{each}\n\n" for n, each in parts))
    )
    firefox.click("#view [value=outline]")
    firefox.expect("document.querySelector('.card h2').textContent", "Outline")
    printed = run("summarize", "a.md", "--outline").stdout
    firefox.expect_download(".download", "summary-coverage.txt", printed.encode())


def test_a_table_gives_its_summaries_and_its_digest(firefox, samples, run, tmp_path):
    rows = [{"id": lang, "title": title, "text": text} for lang, (title, text) in samples.items()]
    firefox.open(written(tmp_path / "a.json", json.dumps(rows)))
    run("batch", "a.json", "-o", "out.json", "--keep-columns")
    firefox.expect_download(
        "#table-download", "a-summaries.json", (tmp_path / "out.json").read_bytes()
    )
    firefox.click("#table-view [value=digest]")
    run("digest", "a.json", "-o", "out.html")
    firefox.expect_download("#digest-html", "a-digest.html", (tmp_path / "out.html").read_bytes())
