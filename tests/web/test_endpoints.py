import base64
import csv
import gzip
import io
import json
import os
import signal
import socket
import time
from concurrent.futures import ThreadPoolExecutor

import pytest

import saaransh
from saaransh.methods import METHODS
from saaransh.options import declared

TEXT = "The lake is full again. Birds came back to the lake. Farmers are glad."


def as_csv(rows):
    file = io.StringIO()
    csv.writer(file).writerows(rows)
    return file.getvalue().encode()


def table_events(client, name, data, **fields):
    reply = client.post("/api/summarize-table", files={"file": (name, data)}, data=fields)
    assert reply.status_code == 200, reply.text
    return [json.loads(line) for line in reply.content.splitlines()]


def test_it_listens_on_loopback(server, client):
    assert server.url.startswith("http://127.0.0.1:")
    assert client.get("/api/health").json() == {"status": "ok", "version": saaransh.__version__}


def test_the_reply_is_the_command_lines_json(client, run, samples):
    title, text = samples["ta"]
    printed = run("summarize", "--format", "json", "--words", 30, "--title", title, stdin=text)
    reply = client.post("/api/summarize", json={"text": text, "title": title, "words": 30})
    assert reply.text == printed.stdout.strip()


def test_every_reply_to_32_clients_is_the_librarys(client, samples):
    settings = [{"method": method} for method in METHODS if method != "hybrid"] + [
        {"sentences": 2, "query": "lake", "drop": "Birds", "keep_debris": True},
        {"method": "PAPER", "scope": "corpus", "ratio": 0.3},
        {"chars": 20, "lang": "Hindi", "words": None},
    ]
    bodies = [
        {"text": text, "title": title, **options}
        for options in settings
        for title, text in [*samples.values(), (None, "...")]
    ]
    with ThreadPoolExecutor(32) as clients:
        replies = list(clients.map(lambda body: client.post("/api/summarize", json=body), bodies))
    for body, reply in zip(bodies, replies, strict=True):
        if body["text"] == "...":
            assert reply.status_code == 422
        else:
            assert reply.json() == saaransh.summarize(**body).to_dict()


def test_a_book_is_summarized_too(client, book):
    reply = client.post("/api/summarize", json={"text": book, "sentences": 3})
    assert reply.json() == saaransh.summarize(book, sentences=3).to_dict()


def test_half_a_surrogate_pair_comes_back_as_it_was_sent(client):
    body = json.dumps({"text": "A cut \ud83d emoji.", "ratio": 1})
    reply = client.post(
        "/api/summarize", content=body, headers={"content-type": "application/json"}
    )
    assert reply.json()["text"] == "A cut \ud83d emoji."


def test_many_texts_keep_their_places(client):
    texts = [TEXT, None, "", "Rain fell."]
    reply = client.post("/api/summarize-many", json={"texts": texts, "sentences": 1}).json()
    assert reply["summaries"] == [s.to_dict() for s in saaransh.summarize_many(texts, sentences=1)]
    assert ["error" in summary for summary in reply["summaries"]] == [False, True, True, False]


def test_sentences_keywords_and_scores(client):
    sentences = [sentence.to_dict() for sentence in saaransh.split_sentences(TEXT)]
    assert client.post("/api/split", json={"text": TEXT}).json() == {
        "lang": "en",
        "sentences": sentences,
    }
    keywords = client.post("/api/keywords", json={"text": TEXT, "top": 2}).json()
    assert keywords == {"keywords": saaransh.keywords(TEXT, top=2)}
    pair = {
        "candidates": ["the ferry leaves at dawn"],
        "references": [["no buses", "the ferry leaves at noon"]],
    }
    assert client.post("/api/rouge", json=pair).json()["rouge2"]["f1"] == 0.75
    shared = client.post(
        "/api/shared-words", json={"candidate": "🌧 red bus", "reference": "Bus stop"}
    )
    assert shared.json() == {"candidate": [[6, 9]], "reference": [[0, 3]]}


def test_a_document(client):
    files = {"file": ("Lake.MD", f"# Full lake\n\n{TEXT}".encode("utf-16"))}
    assert client.post("/api/read-file", files=files).json() == {"text": TEXT, "title": "Full lake"}
    reply = client.post(
        "/api/summarize-file", files=files, data={"sentences": "1", "drop": ["full", "glad"]}
    )
    expected = saaransh.summarize(TEXT, title="Full lake", sentences=1, drop=["full", "glad"])
    assert reply.json() == expected.to_dict()


def test_a_files_sentences_know_their_places(client):
    files = {
        "a.srt": (b"1\n00:00:07,000 --> 00:00:09,000\nRain fell.", "time", 7),
        "a.md": (b"Rain fell.\n\n## Wells\n\nThey are full.", "section", "Wells"),
    }
    for name, (data, field, value) in files.items():
        reply = client.post("/api/summarize-file", files={"file": (name, data)})
        assert reply.json()["sentences"][-1][field] == value


def test_a_table_gives_progress_then_what_batch_writes(client, run, tmp_path, samples):
    rows = [(f"{n:03}", text) for n, (_, text) in enumerate([*samples.values()] * 6)]
    data = as_csv([("id", "body"), *rows, ("blank", ""), ("sum", "=SUM(A1) is wrong.")])
    (tmp_path / "in.csv").write_bytes(data)
    run("batch", "in.csv", "-o", "out.csv", "--words", 20, "--text-column", "body")
    *progress, last = table_events(
        client, "news.csv.gz", gzip.compress(data), words="20", text_column="body"
    )
    assert [event["rows"] for event in progress] == [32, 64, 80]
    assert progress[0]["columns"] == {"id": "id", "text": "body"}
    assert base64.b64decode(last.pop("file")) == (tmp_path / "out.csv").read_bytes()
    assert (last["rows"], last["empty"], last["name"]) == (80, 1, "news-summaries.csv")
    assert [(each["id"], each["cause"]) for each in last["failures"]] == [
        ("blank", "The row has no article.")
    ]


def test_a_broken_row_late_in_a_table_is_named(client):
    data = (json.dumps({"text": TEXT}) + "\n").encode() * 2500 + b"{oops\n"
    assert "line 2501" in table_events(client, "a.jsonl", data, method="lead")[-1]["detail"]


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 143)])
def test_a_killed_server_leaves_no_copy_of_a_table(start_server, stop, status):
    httpx = pytest.importorskip("httpx2")
    files = {"file": ("a.csv", b"text\n" + b"Rain fell. It stopped.\n" * 1_000_000)}
    with (
        # The fixture checks that its folder ends empty.
        start_server(status=status, said="ERROR: +Cancel 1 running.*\n") as server,
        httpx.Client(base_url=server.url, timeout=120, trust_env=False) as client,
        client.stream("POST", "/api/summarize-table", files=files) as reply,
    ):
        next(lines := reply.iter_lines())
        (folder,) = server.scratch.iterdir()
        assert all(path.name.startswith("summaries") for path in folder.iterdir())
        server.process.send_signal(stop)
        server.process.wait(60)
        lines.close()


def test_an_abandoned_table_holds_nothing_up_and_is_deleted(client, server):
    files = {"file": ("a.csv", as_csv([("text",), *[(TEXT,)] * 100_000]))}
    with client.stream("POST", "/api/summarize-table", files=files) as reply:
        lines = reply.iter_lines()
        next(lines)
        assert client.get("/api/health").status_code == 200
        assert client.post("/api/summarize", json={"text": TEXT}).status_code == 200
        assert list(server.scratch.iterdir())
    for _ in range(200):
        if not list(server.scratch.iterdir()):
            break
        time.sleep(0.05)
    assert not list(server.scratch.iterdir())


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("summarize", {}, "text is missing"),
        ("summarize", [TEXT], "JSON object"),
        ("summarize", {"text": 5}, "text: Input should be a valid string"),
        ("summarize", {"text": " "}, "no words"),
        ("summarize", {"text": TEXT, "words": 0}, "words: Input should be greater"),
        ("summarize", {"text": TEXT, "words": True}, "words: Input should be a valid integer"),
        ("summarize", {"text": TEXT, "words": 5, "ratio": 0.5}, "Give only one"),
        ("summarize", {"text": TEXT, "method": "best"}, "Unknown method"),
        ("summarize", {"text": TEXT, "lang": "xx"}, "Unknown language"),
        ("summarize", {"text": TEXT, "method": "lead", "components": 2}, "belongs to"),
        ("summarize", {"text": TEXT, "word": 5}, "Unknown field 'word'"),
        ("summarize", dict.fromkeys(range(101)), "101 fields"),
        ("summarize", {"text": TEXT, "drop": [1]}, "drop: Input should be a valid string"),
        ("summarize-many", {"texts": [TEXT], "titles": []}, "one item for each"),
        ("rouge", {"candidates": ["a"], "references": []}, "0 references"),
        ("compress", {"passages": [TEXT]}, "query is missing"),
        ("compress", {"passages": [TEXT], "query": " "}, "query"),
        ("digest", {"articles": [{"id": 1}]}, "articles.0"),
        ("keywords", {"text": ""}, "no words"),
    ],
)
def test_a_bad_request_is_told_the_cause(client, path, body, cause):
    reply = client.post(f"/api/{path}", json=body)
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    ("content", "kind", "cause"),
    [
        (b'{"text": ', "application/json", "not valid JSON"),
        (b'{"text": "\xff"}', "application/json", "UTF-8"),
        (b'{"text": "a", "ratio": NaN}', "application/json", "ratio"),
        (b"[" * 100_000, "application/json", "JSON"),
        (b'{"text": "a"}', "application/x-www-form-urlencoded", "Content-Type"),
    ],
    ids=["cut short", "not UTF-8", "NaN", "deep", "not sent as JSON"],
)
def test_a_malformed_body_is_told_the_cause(client, content, kind, cause):
    reply = client.post("/api/summarize", content=content, headers={"content-type": kind})
    assert reply.status_code in (400, 422)
    assert cause in reply.json()["detail"]


@pytest.mark.parametrize(
    ("path", "name", "data", "cause"),
    [
        ("summarize-file", "a.txt", b"", "no words in a.txt"),
        ("read-file", "a.png", b"\x89PNG\r\n\x1a\n" + bytes(99), "a.png"),
        ("summarize-table", "a.csv", b"id,matter\n1,Rain fell.", "no column named"),
        ("summarize-table", "a.xlsx", b"not a workbook", "a.xlsx"),
    ],
)
def test_a_bad_file_is_told_the_cause(client, server, path, name, data, cause):
    reply = client.post(f"/api/{path}", files={"file": (name, data)})
    assert reply.status_code == 422
    assert cause in reply.json()["detail"]
    assert str(server.scratch) not in reply.text


def test_a_request_has_every_option_but_the_local_ones(client):
    fields = client.get("/openapi.json").json()["components"]["schemas"]["SummarizeBody"][
        "properties"
    ]
    local = {name for name, option in declared().items() if option.local}
    assert set(fields) == {"text", "title", *declared()} - local
    for name in local:
        for reply in (
            client.post("/api/summarize", json={"text": TEXT, name: "a"}),
            client.post("/api/summarize-file", files={"file": ("a.txt", TEXT)}, data={name: "a"}),
        ):
            assert reply.status_code == 422
            assert "may not name" in reply.json()["detail"]


def test_a_name_is_never_opened_and_a_url_never_fetched(client, tmp_path):
    own = tmp_path / "own.csv"
    own.write_text("text\nA private note.")
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/a.txt"
        assert client.post("/api/summarize", json={"text": url}).json()["text"] == url
        assert client.post("/api/read-file", files={"file": (url, TEXT)}).json()["text"] == TEXT
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()
    last = table_events(client, str(own), b"text\nRain fell.")[-1]
    assert (last["name"], base64.b64decode(last["file"]).splitlines()[1]) == (
        "own-summaries.csv",
        b"1,Rain fell.",
    )
    assert own.read_text() == "text\nA private note."


def test_only_methods_that_work_are_offered(client):
    assert client.get("/api/methods").json()["methods"] == [m for m in METHODS if m != "hybrid"]


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"sec-fetch-site": "cross-site"}, 403),
        ({"origin": "https://other.example"}, 403),
        ({"origin": "null"}, 403),
        ({"origin": "http://127.0.0.1:1", "sec-fetch-site": "same-site"}, 403),
        ({"host": "other.example"}, 403),
        ({"host": "localhost.example", "origin": "http://localhost.example"}, 403),
        ({"host": "other.example", "sec-fetch-site": "same-origin"}, 403),
        ({"host": "LocalHost:9", "origin": "http://localhost:9"}, 200),
        ({"host": "[::1]:9"}, 200),
        ({"origin": "https://proxy.example", "sec-fetch-site": "same-origin"}, 200),
    ],
)
def test_another_sites_page_or_name_is_refused(client, headers, status):
    assert client.post("/api/summarize", json={"text": TEXT}, headers=headers).status_code == status


def test_a_link_from_another_site_opens_the_page(client):
    assert client.get("/", headers={"sec-fetch-site": "cross-site"}).status_code == 200
    assert client.get("/", headers={"host": "other.example"}).status_code == 403


def test_a_server_behind_a_proxy_with_a_tokenizer_and_wrong_media_types(
    start_server, client, tmp_path
):
    tokenizers, httpx = map(pytest.importorskip, ("tokenizers", "httpx2"))
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordLevel({"?": 0}, "?"))
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.Whitespace()
    tokenizer.save(path := str(tmp_path / "tokenizer.json"))
    # As the registry of Windows may have it.
    (tmp_path / "sitecustomize.py").write_text(
        "import mimetypes\nmimetypes.add_type('text/plain', '.js')"
    )
    modules = os.pathsep.join(filter(None, [str(tmp_path), os.environ.get("PYTHONPATH")]))
    body = {"passages": [TEXT], "query": "birds", "tokens": 7}
    with (
        start_server(
            "--allow-host", "News.example", "--tokenizer", path, PYTHONPATH=modules
        ) as own,
        httpx.Client(base_url=own.url, timeout=120, trust_env=False) as proxy,
    ):
        assert proxy.get("/static/main.js").headers["content-type"].startswith("text/javascript")
        assert proxy.get("/", headers={"host": "other.example"}).status_code == 403
        for headers in ({"host": "news.example:443"}, {"origin": "https://news.example"}):
            reply = proxy.post("/api/compress", json=body, headers=headers).json()
            assert reply["summaries"][0]["text"] == "Birds came back to the lake."
        assert proxy.post("/api/summarize", json={"text": TEXT}).status_code == 200
    assert "--tokenizer" in client.post("/api/compress", json=body).json()["detail"]


def test_passages_are_cut_to_what_answers(client):
    passages = ["A bridge was opened on Monday.", None, TEXT]
    body = {"passages": passages, "query": "Did the birds come back?", "words": 6}
    found = client.post("/api/compress", json=body).json()["summaries"]
    assert found == [each.to_dict() for each in saaransh.compress(**body)]
    assert [each["text"] for each in found] == ["", "", "Birds came back to the lake."]
    assert [TEXT[s["start"] : s["end"]] for s in found[2]["sentences"] if s["selected"]] == [
        found[2]["text"]
    ]


def test_a_digest_of_articles_or_of_a_table(client, run, tmp_path, samples):
    names = ("id", "title", "text", "date", "url")
    rows = [(n, *samples[lang], "03/04/2026", f"https://news.example/{n}") for n, lang in zip("abc", ("hi", "ta", "hi"), strict=True)]  # fmt: skip
    (tmp_path / "a.csv").write_bytes(data := as_csv([names, *rows]))
    for name in ("out.json", "out.md"):
        run("digest", "a.csv", "-o", name, "--words", 30, "--date-order", "dmy")
    printed = json.loads((tmp_path / "out.json").read_bytes())
    assert [story["ids"] for story in printed["stories"]] == [["a", "c"], ["b"]]
    asked = {"words": 30, "date_order": "dmy"}
    articles = [dict(zip(names, row, strict=True)) for row in rows]
    assert client.post("/api/digest", json={"articles": articles} | asked).json() == printed
    reply = client.post("/api/digest-table", files={"file": ("a.csv", data)}, data=asked).json()
    assert (reply["digest"], reply["markdown"]) == (
        printed,
        (tmp_path / "out.md").read_text("utf-8"),
    )
    bare = client.post(
        "/api/digest-table", files={"file": ("a.csv", data)}, data={"without": ["url", "date"]}
    )
    assert "news.example" not in bare.text


@pytest.mark.parametrize(
    ("name", "data", "columns", "problem"),
    [
        ("a.csv", "id,title,Headline,text\n7,a,b,Rain fell.", {"id": "id", "text": "text"}, "more than one title"),
        ("a.csv", "id,Date,Slug,matter\n7,a,b,Rain fell.", {"id": "id", "date": "Date"}, "no column named"),
        ("a.csv", "w,x,y,z\n7,a,b,Rain fell.", {}, "no column named"),
        ("a.jsonl", '{"id": 7, "x": "a", "y": "b", "text": "Rain fell."}', {"id": "id", "text": "text"}, ""),
    ],
)  # fmt: skip
def test_a_table_is_previewed_even_if_its_columns_are_in_doubt(
    client, name, data, columns, problem
):
    reply = client.post("/api/preview-table", files={"file": (name, data)}).json()
    assert (reply["rows"], reply["columns"]) == ([["7", "a", "b", "Rain fell."]], columns)
    assert problem in reply["problem"] if problem else "problem" not in reply


def test_an_oversized_request_is_refused_before_it_is_sent(client):
    with socket.create_connection((client.base_url.host, client.base_url.port), 30) as line:
        line.sendall(
            b"POST /api/summarize HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999999\r\n\r\n"
        )
        assert line.recv(12) == b"HTTP/1.1 413"


def test_the_command_names_what_stops_it(run, client):
    taken = run("serve", "--port", client.base_url.port)
    assert (taken.returncode, taken.stderr.count("\n")) == (1, 1)
    assert "another --port" in taken.stderr
