"""The page, in Chromium."""

import csv
import shutil
from pathlib import Path

import pytest

import saaransh

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
expect.set_options(timeout=30_000)

TEXT = "The lake is full again. Birds came back to the lake. Farmers are glad."
MARKUP = "<script>window.ran=1</script><img src=x onerror=window.ran=1>"


@pytest.fixture(scope="module")
def browser():
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("no chromium on PATH, so the page is not tested")
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=path)


@pytest.fixture(scope="module")
def tab(browser):
    return browser.new_context(permissions=["clipboard-read", "clipboard-write"]).new_page()


@pytest.fixture
def page(tab, server):
    """A first visit. No test may see a script error, or a request to another host."""
    errors, urls = [], []
    listeners = {
        "pageerror": lambda error: errors.append(error),
        "request": lambda sent: urls.append(sent.url),
    }
    for event, listener in listeners.items():
        tab.on(event, listener)
    tab.set_viewport_size({"width": 1280, "height": 720})
    tab.goto(server.url)
    tab.wait_for_selector("#sample-buttons button")
    yield tab
    for event, listener in listeners.items():
        tab.remove_listener(event, listener)
    assert tab.evaluate("localStorage.clear(), window.ran") is None
    assert not errors
    assert all(url.removeprefix("blob:").startswith(server.url) for url in urls)


def summary(page, at=0):
    return page.locator(".summary").nth(at)


def expect_summary(page, text, **options):
    """The page shows the library's summary, and marks exactly its sentences."""
    expected = saaransh.summarize(text, **options)
    expect(summary(page)).to_have_js_property("textContent", expected.text)
    expect(page.locator("#marks span")).to_have_count(len(expected.sentences))
    chosen = [sentence.text for sentence in expected.sentences if sentence.selected]
    assert page.locator("#marks .chosen").all_text_contents() == chosen
    return expected


def drop(page, name, content):
    files = page.evaluate_handle(
        "([name, text]) => { const d = new DataTransfer(); d.items.add(new File([text], name)); return d; }",
        [name, content],
    )
    page.dispatch_event("body", "dragover", {"dataTransfer": files})
    expect(page.locator("#drop")).to_be_visible()
    page.dispatch_event("body", "drop", {"dataTransfer": files})


def downloaded(page, selector):
    with page.expect_download() as started:
        page.locator(selector).first.click()
    return started.value.suggested_filename, Path(started.value.path()).read_text(encoding="utf-8")


def test_pasted_text_is_summarized_shaded_copied_and_downloaded(page, samples):
    text = samples["hi"][1]
    page.fill("#text", text)
    expected = expect_summary(page, text, words=75)
    shades = page.eval_on_selector_all(
        "#marks span", "all => all.map(s => parseFloat(s.style.getPropertyValue('--score')))"
    )
    by_score = sorted(expected.sentences, key=lambda sentence: sentence.score)
    assert [shades[sentence.index] for sentence in by_score] == sorted(shades)
    assert (min(shades), max(shades)) == (0, 100)
    page.locator(".copy").first.click()
    expect(page.locator(".copy").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == expected.text
    assert downloaded(page, ".download") == (f"summary-{expected.method}.txt", expected.text + "\n")


def test_each_control_changes_the_summary(page, samples):
    title, text = samples["en"]
    page.get_by_role("button", name="English").click()
    text = text.strip()
    expect_summary(page, text, title=title, words=75)
    slider = page.locator("#length").bounding_box()
    page.mouse.move(slider["x"] + slider["width"] / 4, slider["y"] + slider["height"] / 2)
    page.mouse.down()
    page.mouse.move(slider["x"] + slider["width"], slider["y"] + slider["height"] / 2, steps=8)
    expect_summary(page, text, title=title, words=300)  # before the button is let go
    page.mouse.up()
    page.select_option("#method", "lead")
    page.select_option("#unit", "ratio")
    expect_summary(page, text, method="lead", ratio=0.15)
    page.fill("#query", "plastic")
    assert "plastic" in expect_summary(page, text, method="lead", ratio=0.15, query="plastic").text
    page.fill("#query", "zebra")
    expect(page.locator(".note").first).to_contain_text("plain summary")
    keywords = page.locator("#keywords button")
    expect(keywords).to_have_text(saaransh.keywords(text))
    keywords.last.click()
    expect_summary(page, text, method="lead", ratio=0.15, query=keywords.last.text_content())
    page.reload()
    expect(page.locator("#method")).to_have_value("lead")
    expect(page.locator("#unit")).to_have_value("ratio")


def test_the_detected_language_can_be_changed(page):
    page.select_option("#sample", "mr")
    expect(page.locator("#lang option:checked")).to_have_text("Marathi (detected)")
    page.select_option("#lang", "hi")
    expect(summary(page)).to_have_attribute("lang", "hi")


def test_marks_land_right_after_emoji_and_follow_edits(page):
    text = (
        "👨‍👩‍👧 The 𝐥𝐚𝐤𝐞 is full 🌧️ again. Birds 🐦🐦 came\nback to   the lake. 🇮🇳 Farmers are glad."
    )
    page.fill("#text", text)
    expected = expect_summary(page, text, words=75)
    assert page.locator("#marks span").all_text_contents() == [s.text for s in expected.sentences]
    page.keyboard.type(" Rain fell.")
    expect_summary(page, text + " Rain fell.", words=75)
    page.select_option("#method", "lead")
    page.click("#scoring summary")
    page.fill("#reference", "🐦 birds 🐦 and farmers")
    expect(summary(page).locator("mark")).to_have_text(["Birds", "Farmers"])
    expect(page.locator(".reference").first.locator("mark")).to_have_text(["birds", "farmers"])


def test_a_cut_sentence_is_shown_cut(page):
    page.fill("#text", TEXT)
    page.fill("#amount", "2")
    assert expect_summary(page, TEXT, words=2).truncated
    expect(page.locator(".note").first).to_contain_text("was cut")


def test_two_methods_are_scored_side_by_side(page, samples):
    reference, text = samples["ta"]
    page.fill("#text", text)
    page.select_option("#method", "paper")
    page.select_option("#second", "lead")
    page.click("#scoring summary")
    page.fill("#reference", reference)
    for at, method in enumerate(["paper", "lead"]):
        expected = saaransh.summarize(text, method=method, words=75)
        score = saaransh.rouge([expected.text], [reference]).rouge1
        cells = page.locator(".card").nth(at).locator("tbody tr").first.locator("td")
        expect(cells).to_have_text([f"{100 * value:.1f}" for value in score.to_dict().values()])
        expect(summary(page, at)).to_have_text(expected.text)
    expect(page.locator("#marks .second")).to_have_count(len(expected.spans))
    left, right = (summary(page, at).bounding_box() for at in (0, 1))
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)


def test_a_dropped_book_is_read_and_a_click_finds_its_sentence(page, book):
    page.select_option("#method", "lead")
    page.fill("#query", "228")
    page.fill("#text", TEXT)
    drop(page, "book.txt", book)
    expect_summary(page, book, method="lead", words=75)
    page.fill("#query", "228")
    expect_summary(page, book, method="lead", words=75, query="228")
    far = summary(page).get_by_role("button", name="228").last
    far.click()
    expect(page.locator(".found")).to_have_text(far.text_content())
    expect(page.locator(".found")).to_be_in_viewport()
    page.click("#undo")
    expect(page.locator("#text")).to_have_value(TEXT)


def test_by_keyboard_alone(page):
    page.keyboard.insert_text(TEXT)
    expect(page.locator("#keywords button").first).to_be_visible()
    page.keyboard.press("Tab")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#amount")).to_have_value("80")
    expect(page.locator("#summaries")).to_have_attribute("aria-busy", "false")
    for _ in range(9):
        page.keyboard.press("Tab")
    first = summary(page).get_by_role("button").first
    expect(first).to_be_focused()
    page.keyboard.press("Enter")
    expect(page.locator(".found")).to_have_text(first.text_content())


def test_a_dropped_table_shows_progress_and_downloads(page):
    page.select_option("#method", "lead")
    page.fill("#amount", "5")
    drop(page, "news.csv", "id,matter\n" + "".join(f"{n:03},{TEXT}\n" for n in range(99)) + "x,\n")
    expect(page.locator("#table-status")).to_contain_text("no column named")
    page.evaluate("""() => { window.shares = []; const bar = document.getElementById("table-progress");
        new MutationObserver(() => shares.push(bar.position)).observe(bar, { attributeFilter: ["value"] }); }""")
    page.fill("#table-column input", "matter")
    page.keyboard.press("Enter")
    expect(page.locator("#table-status")).to_have_text(
        "100 rows done, 1 of them without a summary."
    )
    assert page.evaluate("shares.at(-1)") == 1
    name, content = downloaded(page, "#table-download")
    rows = list(csv.reader(content.splitlines()))
    assert (name, len(rows), rows[8]) == (
        "news-summaries.csv",
        101,
        ["007", "The lake is full again."],
    )


def test_markup_in_a_text_or_a_file_name_stays_text(page):
    text = f"She typed {MARKUP} and left."
    page.fill("#text", text)
    page.click("#scoring summary")
    page.fill("#reference", MARKUP)
    expect(page.locator(".reference").first).to_have_text(MARKUP)
    expect_summary(page, text, words=75)
    assert page.text_content("#marks") == text
    drop(page, f"{MARKUP}.csv", "text\nRain fell.")
    expect(page.locator("#table-download")).to_be_visible()
    expect(page.locator("#table-name")).to_have_text(f"{MARKUP}.csv")
    drop(page, f"{MARKUP}.txt", "")
    expect(page.locator("#problem")).to_contain_text(f"no words in {MARKUP}.txt")
    assert page.locator("body script, body img[src=x]").count() == 0


def test_a_failure_is_explained_and_the_text_kept(page):
    drop(page, "photo.png", "\0\1\2" * 99)
    expect(page.get_by_role("alert")).to_contain_text("photo.png")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    page.fill("#text", "?!")
    expect(page.get_by_role("alert")).to_contain_text("The text has no words")
    page.route("**/api/summarize", lambda route: route.abort(), times=1)
    page.fill("#text", TEXT)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator("#text")).to_have_value(TEXT)
    page.click("#retry")
    expect_summary(page, TEXT, words=75)
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("width", [1280, 340])
def test_every_script_fits_with_its_marks_under_its_text(page, samples, width):
    page.set_viewport_size({"width": width, "height": 640})
    page.select_option("#second", "lead")
    spacing = {}
    for lang in ("en", "hi", "ta", "ur"):
        page.select_option("#sample", lang)
        expect(summary(page)).to_have_attribute("lang", lang)
        for selector in ("#text", "#marks", ".summary"):
            expect(page.locator(selector).first).to_have_css(
                "direction", "rtl" if lang == "ur" else "ltr"
            )
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        # The text area needs the same number of lines as the marks beneath it.
        line, needed, marks = page.evaluate("""() => {
            const text = document.getElementById("text");
            text.style.height = 0;
            const needed = text.scrollHeight;
            text.style.height = "";
            return [parseFloat(getComputedStyle(text).lineHeight), needed, document.getElementById("marks").offsetHeight];
        }""")
        assert abs(needed - marks) < line / 2
        spacing[lang] = line
    assert spacing["en"] < min(spacing["hi"], spacing["ta"]) <= spacing["ur"] * 0.75


def test_dark_mode(page):
    page.emulate_media(color_scheme="dark")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 22, 28)")
    expect(page.locator("#text")).to_have_css("color", "rgb(233, 234, 238)")
    page.emulate_media(color_scheme="light")
