"""The page in Chromium, with files as LibreOffice, Chromium and a scanner make them."""

import csv
import html
import json
import os
import signal
from pathlib import Path

import pytest
from web.browsing import (
    TEXT,
    assert_fits,
    at_both_widths,
    downloaded,
    drop,
    expect,
    expect_found,
    expect_printed,
    expect_summary,
    summary,
    written,
)

import saaransh

openpyxl = pytest.importorskip("openpyxl")

SCANNED = ["The new bridge over the river was opened on Monday.", "Farmers now reach the market in twenty minutes."]  # fmt: skip
SUBTITLES = """1
00:00:07,000 --> 00:00:09,000
The lake is full again.

2
01:02:03,500 --> 01:02:09,000
Farmers will sow a second crop.
"""


@pytest.fixture(scope="module")
def office(libreoffice, samples, tmp_path_factory):
    """A report with three headings, and a newsroom's workbook, both saved by LibreOffice."""
    docx = pytest.importorskip("docx")
    folder, report, workbook = (
        tmp_path_factory.mktemp("office"),
        docx.Document(),
        openpyxl.Workbook(),
    )
    report.add_heading(samples["hi"][0], 0)
    for at, paragraph in enumerate(samples["hi"][1].strip().split("\n\n")):
        if at % 2 == 0:
            report.add_heading(f"भाग {at // 2 + 1}", 1)
        report.add_paragraph(paragraph)
    report.save(folder / "report.docx")
    workbook.active.append(["Story No", "Date", "Slug Line", "Story"])
    for at, (title, text) in enumerate(samples.values()):
        workbook.active.append([f"N-{90 - at}", "2026-12-04", title, text if at != 2 else ""])
    workbook.save(folder / "desk.xlsx")
    return {
        "report": libreoffice([folder / "report.docx"], "docx:MS Word 2007 XML")[0],
        "desk": libreoffice([folder / "desk.xlsx"], "xlsx")[0],
    }


@pytest.fixture(scope="module")
def printed(tab, samples, tmp_path_factory):
    """A PDF that Chromium printed, with a page for each paragraph."""
    path = tmp_path_factory.mktemp("printed") / "printed.pdf"
    paragraphs = map(html.escape, samples["en"][1].strip().split("\n\n"))
    with tab.context.new_page() as other:
        other.set_content("".join(f"<p style='break-after: page'>{each}" for each in paragraphs))
        other.pdf(path=path)
    return path


def as_csv(path, rows):
    with open(path, "w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows(rows)
    return path


def cells(path):
    return list(openpyxl.load_workbook(path).active.values)


def places(page):
    return summary(page).locator(".place")


@at_both_widths
def test_a_pdfs_sentences_show_their_pages_even_after_an_edit(page, printed, run):
    page.fill("#amount", "120")
    drop(page, printed)
    chosen = expect_printed(page, run, printed, "--words", 120)
    expect(places(page)).to_have_text([f"page {each['page']}" for each in chosen])
    assert len({each["page"] for each in chosen}) > 1
    page.select_option("#method", "lead")
    page.fill("#amount", "999")
    expect(places(page).last).to_have_text("page 5")
    before = places(page).all_text_contents()
    page.focus("#text")
    page.keyboard.press("Control+Home")
    page.keyboard.insert_text("🌧🌧 " + "Very " * 60 + "heavy rain fell. ")
    expect(places(page)).to_have_text(["page 1", *before])


@at_both_widths
def test_subtitles_show_their_times(page, run, tmp_path):
    page.fill("#amount", "50")
    drop(page, written(tmp_path / "talk.srt", SUBTITLES))
    expect_printed(page, run, "talk.srt", "--words", 50)
    expect(places(page)).to_have_text(["0:07", "1:02:03"])


@at_both_widths
def test_a_scan_shows_progress_and_then_its_pages(page, scan, run, tmp_path):
    name, kind = ("scan.pdf", "PDF") if page.viewport_size["width"] > 500 else ("photo.jpg", "JPEG")
    texts = SCANNED if kind == "PDF" else SCANNED[:1]
    (tmp_path / name).write_bytes(scan(texts, "en", kind))
    page.fill("#amount", "50")
    page.select_option("#lang", "en")
    drop(page, tmp_path / name)
    expect(page.locator("#reading")).to_contain_text(f"of {len(texts)} by OCR")
    expect_printed(page, run, name, "--words", 50, "--lang", "en")
    expect(places(page)).to_have_text(["page 1", "page 2"][: len(texts)])
    expect(page.locator("#notes")).to_contain_text("by OCR, which can misread")
    expect(page.locator("#reading")).to_be_hidden()


@at_both_widths
def test_a_read_can_be_cancelled_and_the_last_drop_wins(
    page, server, scan, wait_until_idle, tmp_path
):
    (long := tmp_path / "long.pdf").write_bytes(scan(SCANNED[:1] * 200, "en"))
    page.fill("#text", TEXT)
    drop(page, long)
    expect(page.locator("#reading")).to_contain_text("of 200")
    page.get_by_role("button", name="Cancel").click()
    expect(page.locator("#reading")).to_be_hidden()
    wait_until_idle(server)
    expect_summary(page, TEXT)
    drop(page, long)
    drop(page, written(tmp_path / "note.txt", "A short note.\r\nIt has two lines."))
    expect_summary(page, "A short note.\nIt has two lines.")
    wait_until_idle(server)
    expect(page.locator("#reading")).to_be_hidden()
    expect(page.get_by_role("alert")).to_be_hidden()


@at_both_widths
def test_a_long_document_offers_its_outline(page, office, run):
    page.fill("#text", TEXT)
    expect_summary(page, TEXT)
    expect(page.locator("#view")).to_be_hidden()
    drop(page, office["report"])
    page.get_by_role("button", name="Outline").click()
    chosen = expect_printed(page, run, office["report"], "--outline")
    expect(summary(page).locator("h3")).to_have_text(["भाग 1", "भाग 2", "भाग 3"])
    summary(page).get_by_role("button").last.click()
    expect_found(page, chosen[-1]["text"])


@at_both_widths
def test_several_files_give_one_summary_with_sources(page, office, printed, run, tmp_path):
    files = [path.copy_into(tmp_path) for path in (office["report"], printed)]
    page.fill("#amount", "300")
    page.set_input_files("#file", [*files, written(tmp_path / "blank.txt", "")])
    chosen = expect_printed(page, run, "report.docx", "printed.pdf", "--words", 300)
    expect(places(page)).to_contain_text([each["source"] for each in chosen])
    expect(page.locator("#notes")).to_contain_text("Left out: There are no words in blank.txt")
    summary(page).get_by_role("button").last.click()
    expect(page.locator("#documents [aria-pressed=true]")).to_have_text("printed.pdf")
    expect_found(page, " ".join(chosen[-1]["text"].split()))


@at_both_widths
def test_a_workbook_is_previewed_and_comes_back_with_its_columns(page, office, run, tmp_path):
    drop(page, office["desk"])
    expect(page.locator("#preview th")).to_have_text(["Story No", "Date", "Slug Line", "Story"])
    expect(page.locator("#preview tr").nth(1)).to_contain_text("N-90")
    expect(page.locator("[name=id]")).to_have_value("Story No")
    page.select_option("[name=title]", "Slug Line")
    expect(page.locator("#table-status")).to_have_text("13 rows done, 1 of them without a summary.")
    expect(page.locator("#table-failures")).to_have_text("Line 4, id N-88: The row has no article.")
    run("batch", office["desk"], "-o", "out.xlsx", "--keep-columns", "--title-column", "Slug Line")
    rows = cells(downloaded(page, "#table-download"))
    assert rows == cells(tmp_path / "out.xlsx")
    assert (rows[0], rows[1][0]) == (("id", "Date", "Slug Line", "Story", "summary"), "N-90")
    expect(page.locator("#table-result")).to_contain_text(rows[1][-1])
    assert_fits(page)


@at_both_widths
def test_a_table_becomes_a_digest(page, office, run, tmp_path):
    drop(page, office["desk"])
    page.select_option("[name=title]", "Slug Line")
    page.get_by_role("button", name="Digest of stories").click()
    expect(page.locator("[name=date]")).to_have_value("Date")
    for name in ("out.html", "out.json"):
        run("digest", office["desk"], "-o", name, "--title-column", "Slug Line")
    assert downloaded(page, "#digest-html").read_bytes() == (tmp_path / "out.html").read_bytes()
    stories = json.loads((tmp_path / "out.json").read_bytes())["stories"]
    titles = [story["title"] for story in stories if story["summary"]]
    expect(page.locator("#table-result h3")).to_have_text(titles)
    expect(page.locator("#table-status")).to_contain_text("1 article with no usable text")
    assert_fits(page)


def test_columns_in_doubt_are_chosen_and_a_csv_is_offered_for_excel(page, samples, run, tmp_path):
    rows = [(f"{n:03}", "a", *samples["hi"]) for n in range(99)]
    drop(page, as_csv(tmp_path / "news.csv", [("id", "title", "Headline", "matter"), *rows]))
    expect(page.locator("#table-status")).to_contain_text("choose the one with the articles")
    page.select_option("[name=text]", "matter")
    expect(page.locator("#table-status")).to_have_text("99 rows done.")
    assert page.locator("#table-progress").evaluate("bar => bar.position") == 1
    page.select_option("[name=title]", "Headline")
    columns = "--text-column", "matter", "--title-column", "Headline"
    run("batch", "news.csv", "-o", "out.csv", "--keep-columns", *columns)
    saved = downloaded(page, "#table-download")
    assert (saved.name, saved.read_bytes()) == (
        "news-summaries.csv",
        (tmp_path / "out.csv").read_bytes(),
    )
    with open(saved, encoding="utf-8-sig", newline="") as file:
        assert cells(downloaded(page, "#table-excel")) == list(map(tuple, csv.reader(file)))


def test_a_table_gets_the_options_on_show_and_no_old_keyword(page, samples, tmp_path):
    page.select_option("#sample", "mr")
    page.locator("#keywords button").last.click()
    page.select_option("#lang", "ne")
    text, broken = samples["mr"][1], "ftys esa u;k Ldwy lkseokj dks [kqy x;kA"
    drop(page, as_csv(tmp_path / "a.csv", [("text",), (text,), (broken,)]))
    expect(page.locator("#query")).to_have_value("")
    expect(page.locator("#table-failures")).to_contain_text("Line 12, id 2: ")
    page.check("#table-details")
    page.fill("#amount", "20")
    with open(downloaded(page, "#table-download"), encoding="utf-8-sig", newline="") as file:
        good, bad = csv.DictReader(file)
    assert (good["lang"], good["summary"]) == (
        "ne",
        saaransh.summarize(text, lang="ne", words=20).text,
    )
    expect(page.locator("#table-failures")).to_contain_text(bad["error"][:30])
    page.click("#table-close")
    expect(page.locator("#text")).to_have_value(text.strip())


def test_a_folder_and_a_file_edited_since_get_their_true_causes(page, tmp_path):
    drop(page, tmp_path)
    expect(page.get_by_role("alert")).to_contain_text(f"{tmp_path.name} is a folder")
    drop(page, table := written(tmp_path / "a.csv", "id,text\n" + f"1,{TEXT}\n" * 30 + '2,"Open'))
    expect(page.locator("#table-retry")).to_be_visible()
    os.utime(written(table, "id,text\n1,Mended."), (0, 1e9))
    page.click("#table-retry")
    expect(page.locator("#table-status")).to_contain_text("a.csv has been changed")


@pytest.mark.parametrize(("stop", "status"), [(signal.SIGKILL, -9), (signal.SIGTERM, 143)])
def test_a_server_that_stops_during_a_table_is_said_to(page, start_server, stop, status, tmp_path):
    with start_server(status=status, said="ERROR: +Cancel 1 running.*\n") as server:
        page.goto(server.url)
        page.wait_for_selector("#sample-buttons button")
        drop(page, written(tmp_path / "a.csv", "text\n" + "Rain fell. It stopped.\n" * 300_000))
        expect(page.locator("#table-status")).to_contain_text("so far")
        tasks = Path(f"/proc/{server.process.pid}/task").glob("*/children")
        workers = [int(pid) for task in tasks for pid in task.read_text().split()]
        server.process.send_signal(stop)
        for pid in workers if stop == signal.SIGTERM else ():  # as a service manager does
            os.kill(pid, stop)
        expect(page.locator("#table-status")).to_contain_text("stopped")
        server.process.wait(60)
    page.click("#table-retry")
    expect(page.locator("#table-status")).to_contain_text("cannot be reached")
