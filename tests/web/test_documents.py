"""Documents over HTTP: each reply is the command line's."""

import json

import pytest

SUBTITLES = "1\n00:00:07,000 --> 00:00:09,000\nThe lake is full again.\n"
SCANNED = "गाँव में नया पुल बन गया है और किसान अब जल्दी बाज़ार पहुँचते हैं।"


@pytest.fixture
def files(tmp_path, samples):
    parts = enumerate(samples["hi"][1].split("\n\n"))
    report = "# 🌧 Rain\n\n" + "".join(f"## 🌧 भाग {n}\n\n{each}\n\n" for n, each in parts)
    contents = {"report.md": report.encode(), "talk.srt": SUBTITLES.encode()}
    for name, data in contents.items():
        (tmp_path / name).write_bytes(data)
    return [("file", each) for each in contents.items()]


def as_read(client, files):
    return [
        client.post("/api/read-file", files=[each]).json() | {"name": each[1][0]} for each in files
    ]


@pytest.mark.parametrize("count", [1, 2])
def test_one_summary_of_files_or_of_what_was_read_from_them(client, run, files, count):
    files = files[:count]
    printed = run("summarize", *(name for _, (name, _) in files), "--words", 60, "--format", "json")
    assert (
        client.post("/api/summarize-file", files=files, data={"words": 60}).text
        == printed.stdout.strip()
    )
    body = {"documents": as_read(client, files), "words": 60}
    assert client.post("/api/summarize-documents", json=body).text == printed.stdout.strip()


def test_an_outline_of_a_file_or_of_what_was_read_from_it(client, run, files):
    printed = run("summarize", "report.md", "--outline", "--format", "json").stdout.strip()
    assert len(json.loads(printed)["sections"]) == 5
    assert (
        client.post("/api/summarize-file", files=files[:1], data={"outline": True}).text == printed
    )
    assert client.post("/api/outline", json=as_read(client, files)[0]).text == printed
    both = client.post("/api/summarize-file", files=files, data={"outline": True})
    assert (both.status_code, "one document" in both.text) == (422, True)


def test_files_of_one_name_are_all_read(client):
    named = [("a.txt", "Rain fell."), ("a.txt", "Wells filled."), ("a.txt (2)", "Birds came.")]
    reply = client.post("/api/summarize-file", files=[("file", each) for each in named]).json()
    assert [each["source"] for each in reply["sentences"]] == [
        "a.txt",
        "a.txt (2)",
        "a.txt (2) (2)",
    ]


@pytest.mark.parametrize(
    ("places", "cause"),
    [
        ({"pages": [{"start": 5, "page": 2}, {"start": 0, "page": 1}]}, "pages of document '1'"),
        ({"times": [{"start": -1, "time": 0}]}, "times of document '1'"),
        ({"headings": [{"start": 8, "text": "Wells", "level": 1}]}, "outside its text"),
        ({"pages": [{"start": 0}]}, "documents.0.pages.0.page is missing"),
    ],
)
def test_places_that_cannot_be_right_are_named(client, places, cause):
    reply = client.post(
        "/api/summarize-documents", json={"documents": [{"text": "Rain fell."} | places]}
    )
    assert (reply.status_code, cause in reply.json()["detail"]) == (422, True)


@pytest.mark.parametrize(("route", "progress"), [("read-file", True), ("summarize-file", False)])
def test_a_scan_is_read_and_the_reply_says_so(client, scan, route, progress):
    files = {"file": ("a.png", scan([SCANNED], "hi", "PNG"))}
    reply = client.post(f"/api/{route}", files=files, data={"lang": "hi", "progress": progress})
    *before, last = map(json.loads, reply.content.splitlines())
    assert before == [{"name": "a.png", "done": done, "total": 1} for done in (0, 1) if progress]
    assert last["text"].startswith("गाँव में नया पुल")
    assert last["notes"] == ["Read page 1 of a.png by OCR, which can misread words."]
