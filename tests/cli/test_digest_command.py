import json
import shutil
from pathlib import Path

import pandas as pd
import pytest

NEWS = Path(__file__).parents[2] / "examples" / "news.csv"


@pytest.fixture
def frame():
    return pd.read_csv(NEWS, parse_dates=["date"])


@pytest.fixture
def digest(run, tmp_path):
    def make(*args):
        done = run("digest", *args, "-o", "out.json")
        assert done.returncode == 0, done.stderr
        return json.loads((tmp_path / "out.json").read_text(encoding="utf-8")), done.stderr

    return make


def test_every_way_of_saving_gives_the_same_digest(frame, digest, tmp_path):
    frame = frame.rename(columns={"date": "Published At", "url": "Link", "title": "Headline"})
    frame.to_excel(tmp_path / "a.xlsx", index=False, startrow=2)
    frame.to_parquet(tmp_path / "a.parquet")
    frame.to_json(tmp_path / "a.jsonl", orient="records", lines=True, date_format="iso")
    frame.to_csv(
        tmp_path / "a.txt",
        sep="\t",
        encoding="utf-16",
        index=False,
        date_format="%d %b %Y %I:%M %p",
    )
    expected, said = digest(NEWS)
    assert [len(story["ids"]) for story in expected["stories"]] == [6, 3, 2, 1, 1]
    assert "1 article has no text: 13." in said
    for name in ("a.xlsx", "a.parquet", "a.jsonl", "a.txt"):
        assert digest(name)[0] == expected, name


def test_tables_folders_and_documents_go_together(frame, digest, tmp_path):
    frame[:3].drop(columns="id").to_csv(tmp_path / "a.csv", index=False)
    frame[3:5].drop(columns="id").to_csv(tmp_path / "b.csv", index=False)
    (tmp_path / "clips").mkdir()
    (tmp_path / "clips" / "te.txt").write_text(frame.text[5], encoding="utf-8")
    (tmp_path / "clips" / "broken.docx").write_bytes(b"PK\x03\x04")
    (tmp_path / "clips" / "more.csv").write_text("text\nA.")
    (tmp_path / "hi.txt").write_text(frame.text[6], encoding="utf-8")
    made, said = digest("a.csv", "b.csv", "clips", "hi.txt")
    assert [sorted(story["ids"]) for story in made["stories"]] == [
        ["a.csv:1", "a.csv:2", "a.csv:3", "b.csv:1", "b.csv:2", "clips:te.txt"],
        ["hi.txt"],
        ["clips:broken.docx"],
    ]
    assert "left out 1 file" in said and "cannot be used: clips:broken.docx" in said


def test_an_ambiguous_date_is_named_until_its_order_is_given(frame, digest, tmp_path):
    frame.rename(columns={"date": "Filed"}).to_csv(
        tmp_path / "a.csv", date_format="%d/%m/%Y", index=False
    )
    assert (
        "an ambiguous date, which is not used: 1 ('04/12/2026')"
        in digest("a.csv", "--date-column", "filed")[1]
    )
    made, said = digest(
        "a.csv", "--date-column", "Filed", "--date-order", "dmy", "--top", 1, "--lang", "ta"
    )
    (story,) = made["stories"]
    assert (story["lang"], story["articles"][0]["date"]) == ("ta", "2026-12-04")
    assert "ambiguous" not in said


@pytest.mark.parametrize(
    ("args", "words"),
    [
        (["a.csv", "-o", "out.pdf"], ".html, .md or .json"),
        (["gone.csv", "-o", "out.md"], "gone.csv"),
        (["gone.txt", "-o", "out.md"], "gone.txt"),
        (["a.csv", "-o", "out.md", "--url-column", "where"], "no column named 'where'"),
        (["a.json", "-o", "a.json"], "also an input"),
        (["head.csv", "-o", "out.md"], "no articles"),
    ],
)
def test_bad_input_gets_one_line(args, words, frame, run, tmp_path):
    shutil.copy(NEWS, tmp_path / "a.csv")
    frame.drop(columns="date").to_json(tmp_path / "a.json", orient="records")
    (tmp_path / "head.csv").write_text("id,text\n")
    done = run("digest", *args)
    assert done.returncode == 1 and words in done.stderr.splitlines()[-1]
    assert not list(tmp_path.glob("out*"))


def test_the_page_fits_a_phone_and_loads_nothing(frame, run, tmp_path):
    from playwright.sync_api import sync_playwright

    frame.loc[0, "title"] = "x" * 250
    frame.to_csv(tmp_path / "a.csv", index=False)
    assert run("digest", "a.csv", "-o", "a.html").returncode == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=shutil.which("chromium") or shutil.which("chromium-browser")
        )
        page, asked = browser.new_page(viewport={"width": 340, "height": 700}), []
        page.on("request", lambda request: asked.append(request.url))
        page.goto((tmp_path / "a.html").as_uri())
        assert page.evaluate("document.documentElement.scrollWidth") == 340
        assert page.locator(".summary li").count() == page.locator(".summary li cite a").count() > 4
        assert len(asked) == 1
        browser.close()
