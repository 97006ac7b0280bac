import gzip
import threading
import zlib
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path
from urllib.parse import unquote

import pytest

from saaransh import InputError, TooLargeError
from saaransh.files.documents import read_document

pytest.importorskip("trafilatura")
PAGES = {
    "/खबर": ("text/html", "<title>पुल</title><p>गाँव में पुल बना।</p>".encode()),
    "/get?id=1": ("application/pdf", (Path(__file__).parent / "pdfs/hi-chromium.pdf").read_bytes()),
    "/a.md": ("text/plain", b"Some **bold** words."),
    "/latin2": ("text/html; charset=ISO-8859-2", "<p>Zażółć gęślą jaźń.</p>".encode("iso8859-2")),
    "/gzip": ("text/html", gzip.compress("<p>Zażółć gęślą jaźń.</p>".encode())),
    "/deflate": ("text/html", zlib.compress("<p>Zażółć gęślą jaźń.</p>".encode())),
    "/cut": ("text/plain", b"Only half of it."),
}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path == "/old":
            self.send_response(301)
            self.send_header("Location", "/a.md")
            self.end_headers()
        elif page := PAGES.get(unquote(self.path)):
            self.send_response(200)
            self.send_header("Content-Type", page[0])
            if self.path in ("/gzip", "/deflate"):
                self.send_header("Content-Encoding", self.path[1:])
            self.send_header("Content-Length", len(page[1]) + (self.path == "/cut"))
            self.end_headers()
            self.wfile.write(page[1])
        else:
            self.send_error(404)

    def log_message(self, *args):
        pass


@pytest.fixture
def site(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")
    with HTTPServer(("127.0.0.1", 0), Handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield f"http://127.0.0.1:{server.server_port}"
        server.shutdown()


def test_a_page_with_indic_letters_in_its_address(site):
    assert read_document(f"{site}/खबर")[:3] == ("गाँव में पुल बना।", "पुल", f"{site}/खबर")


def test_the_format_follows_the_media_type_then_the_extension(site, samples):
    assert read_document(f"{site}/get?id=1").title == samples["hi"][0]
    assert read_document(f"{site}/a.md").text == "Some bold words."


@pytest.mark.parametrize("path", ["/latin2", "/gzip", "/deflate"])
def test_the_reply_is_read_as_its_headers_say(site, path):
    assert read_document(site + path).text == "Zażółć gęślą jaźń."


def test_redirects_are_followed(site):
    assert "bold" in read_document(f"{site}/old").text


@pytest.mark.parametrize(("path", "cause"), [("/none", "answered 404"), ("/cut", "before the end")])
def test_failures_name_their_cause(site, path, cause):
    with pytest.raises(InputError, match=cause):
        read_document(site + path)


def test_a_download_past_the_limit_is_refused(site, monkeypatch):
    monkeypatch.setattr("saaransh.files.documents.MAX_DOCUMENT_BYTES", 5)
    monkeypatch.setattr("saaransh.files.documents.download.MAX_DOCUMENT_BYTES", 5)
    with pytest.raises(TooLargeError):
        read_document(f"{site}/a.md")
