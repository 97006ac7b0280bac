"""What the tests of the page share: how a user acts on it, and what it then shows."""

import json
from pathlib import Path

import pytest

import saaransh

expect = pytest.importorskip("playwright.sync_api").expect
expect.set_options(timeout=60_000)

TEXT = "The lake is full again. Birds came back to the lake. Farmers are glad."
DESKTOP, PHONE = {"width": 1280, "height": 720}, {"width": 390, "height": 664}
at_both_widths = pytest.mark.parametrize("page", [DESKTOP, PHONE], ids=["desktop", "phone"], indirect=True)  # fmt: skip
MARKED = """kind => [...CSS.highlights.get(kind) ?? []].map(({ startContainer, startOffset, endContainer, endOffset }) => {
    const range = new Range();
    range.setStart(startContainer, startOffset);
    range.setEnd(endContainer, endOffset);
    return range.toString();
})"""


def summary(page, at=0):
    return page.locator(".summary").nth(at)


def marked(page, kind="chosen"):
    return page.evaluate(MARKED, kind)


def expect_summary(page, text, **options):
    """The page shows the library's summary, and marks exactly its sentences."""
    expected = saaransh.summarize(text, **options)
    expect(summary(page)).to_have_js_property("textContent", expected.text)
    expect(page.locator("#summaries")).to_have_attribute("aria-busy", "false")
    assert marked(page) == [sentence.text for sentence in expected.sentences if sentence.selected]
    return expected


def expect_printed(page, run, *args):
    """The page shows the sentences that the command chooses, and saves what it prints."""
    printed = json.loads(run("summarize", *args, "--format", "json").stdout)
    sentences = [s for part in printed.get("sections", [printed]) for s in part["sentences"]]
    chosen = [sentence for sentence in sentences if sentence["selected"]]
    expect(summary(page).get_by_role("button")).to_have_text([each["text"] for each in chosen])
    assert downloaded(page, ".download").read_text("utf-8") == run("summarize", *args).stdout
    assert_fits(page)
    return chosen


def expect_found(page, text):
    """That sentence is marked as found, and has been scrolled to."""
    assert [" ".join(each.split()) for each in marked(page, "found")] == [text]
    page.wait_for_function("""() => {
        const { top, bottom } = [...CSS.highlights.get("found")][0].getBoundingClientRect();
        const paper = document.getElementById("paper").getBoundingClientRect();
        return bottom > Math.max(0, paper.top) && top < Math.min(innerHeight, paper.bottom);
    }""")


def assert_fits(page):
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]


def paste(page, text):
    """Over all that the editor holds, through the clipboard."""
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#text")
    page.keyboard.press("Control+A")
    page.keyboard.press("Control+V")


def drop(page, *paths):
    """Files or folders on disk, dragged in as from a file manager."""
    browser = page.context.new_cdp_session(page)
    dragged = {"items": [], "files": list(map(str, paths)), "dragOperationsMask": 1}
    for step in ("dragEnter", "dragOver", "drop"):
        if step == "drop":
            expect(page.locator("#drop")).to_be_visible()
        browser.send("Input.dispatchDragEvent", {"type": step, "x": 60, "y": 20, "data": dragged})
    browser.detach()


def written(path, text):
    path.write_text(text, encoding="utf-8")
    return path


def downloaded(page, selector):
    with page.expect_download() as started:
        page.locator(selector).first.click()
    path = Path(started.value.path())
    (folder := path.with_suffix(".saved")).mkdir()
    return path.copy(folder / started.value.suggested_filename)
