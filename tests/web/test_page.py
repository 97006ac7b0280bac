"""The page in Chromium: pasting, steering and scoring."""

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
    marked,
    paste,
    summary,
    written,
)

import saaransh

MARKUP = "<img src=x onerror=window.ran=1>"
OTHER = "A new bridge opened on Monday. It took two years to build. Buses now cross the river."


def test_pasted_text_is_summarized_shaded_copied_and_downloaded(page, samples, run, tmp_path):
    text = samples["hi"][1]
    page.fill("#text", text)
    expected = expect_summary(page, text)
    shade = {text: n for n in range(1, 9) for text in marked(page, f"shade-{n}")}
    others = sorted((s for s in expected.sentences if not s.selected), key=lambda s: s.score)
    shades = [shade.get(sentence.text, 0) for sentence in others]
    assert (shades, len(set(shades)) > 4) == (sorted(shades), True)
    page.locator(".copy").first.click()
    expect(page.locator(".copy").first).to_have_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == expected.text
    assert downloaded(page, ".download").name == f"summary-{expected.method}.txt"
    expect_printed(page, run, written(tmp_path / "pasted.txt", text))


def test_each_control_changes_the_summary(page, samples):
    title, text = samples["en"]
    page.get_by_role("button", name="English").click()
    text = text.strip()
    expect_summary(page, text, title=title)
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
    expect(page.locator(".note").first).to_contain_text("Nothing really matches")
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
    page.fill("#amount", "75")
    page.fill("#text", text)
    assert len(expect_summary(page, text, words=75).spans) > 1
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
        expected = saaransh.summarize(text, method=method)
        score = saaransh.rouge([expected.text], [reference]).rouge1
        cells = page.locator(".card").nth(at).locator("tbody tr").first.locator("td")
        expect(cells).to_have_text([f"{100 * value:.1f}" for value in score.to_dict().values()])
        expect(summary(page, at)).to_have_text(expected.text)
    assert marked(page, "second") == [text[start:end] for start, end in expected.spans]
    left, right = (summary(page, at).bounding_box() for at in (0, 1))
    assert (left["y"], left["x"] < right["x"]) == (right["y"], True)


def test_a_dropped_book_is_read_and_a_click_finds_its_sentence(page, book, tmp_path):
    page.select_option("#method", "lead")
    page.fill("#query", "228")
    page.fill("#text", TEXT)
    drop(page, written(tmp_path / "book.txt", book))
    expect_summary(page, book, method="lead")
    page.fill("#query", "228")
    expect_summary(page, book, method="lead", query="228")
    far = summary(page).get_by_role("button", name="228").last
    far.click()
    expect_found(page, far.text_content())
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
    expect_found(page, first.text_content())


@pytest.mark.parametrize("way", ["over", "after deleting", "over most"])
def test_a_new_article_takes_nothing_over_from_the_old(page, way):
    page.select_option("#sample", "mr")
    page.locator("#keywords button").first.click()
    page.fill("#title", "Buses")
    page.select_option("#lang", "hi")
    page.click("#scoring summary")
    page.fill("#reference", "Buses")
    if way == "after deleting":
        page.fill("#text", "")
    if way == "over most":
        page.locator("#text").evaluate("text => (text.focus(), text.setSelectionRange(0, text.value.length - 1))")  # fmt: skip
        page.keyboard.insert_text(OTHER[:-1])
    else:
        paste(page, OTHER)
    assert expect_summary(page, OTHER).lang == summary(page).get_attribute("lang")
    for field in ("#title", "#reference", "#query", "#lang"):
        expect(page.locator(field)).to_have_value("")
    if way == "over":
        page.keyboard.press("Control+Z")
        expect(page.locator("#title")).to_have_value("Buses")


def test_what_is_set_before_a_first_paste_or_a_small_edit_stays(page):
    page.fill("#title", "Buses")
    page.fill("#query", "river")
    paste(page, OTHER)
    page.keyboard.type(" Fares fell.")
    expect_summary(page, OTHER + " Fares fell.", title="Buses", query="river")
    expect(page.locator("#title")).to_have_value("Buses")


@pytest.mark.parametrize("typed", [" ", " More."])
def test_the_users_text_comes_back_after_any_samples(page, typed):
    paste(page, TEXT)
    page.select_option("#sample", "hi")
    expect(summary(page)).to_have_attribute("lang", "hi")
    page.locator("#text").press_sequentially(typed)
    edited = page.input_value("#text")
    page.select_option("#sample", "ta")
    expect(summary(page)).to_have_attribute("lang", "ta")
    page.click("#undo")
    expect_summary(page, TEXT)
    if typed.strip():
        page.click("#undo")
        expect(page.locator("#text")).to_have_value(edited)
    else:
        expect(page.locator("#undo")).to_be_hidden()


@at_both_widths
def test_a_paste_brings_its_summary_into_view(page, samples):
    for lang in ("en", "hi"):
        paste(page, samples[lang][1])
        expect_summary(page, samples[lang][1])
        expect(summary(page)).to_be_in_viewport(ratio=0.9)


def test_the_length_on_show_is_the_one_used(page, samples):
    text = samples["en"][1]
    page.fill("#text", text)
    page.select_option("#method", "lead")
    for unit, amount, length in [
        ("words", "333", {"words": 333}),
        ("words", "", {}),
        ("ratio", "12.5", {"ratio": 0.125}),
        ("ratio", "47.3", {"ratio": 0.473}),
        ("chars", "7", {"chars": 7}),
        ("ratio", "0", None),
        ("sentences", "", {}),
        ("words", "2.5", None),
    ]:
        page.select_option("#unit", unit)
        page.fill("#amount", amount)
        if length is None:
            expect(page.get_by_role("alert")).to_contain_text("The length must be")
            expect(summary(page)).to_be_empty()
        else:
            expect_summary(page, text, method="lead", **length)


def test_a_match_too_long_for_the_length_is_cut_to_fit(page, samples):
    title, text = samples["en"]
    page.select_option("#sample", "en")
    page.fill("#amount", "15")
    page.locator("#keywords button").first.wait_for()
    page.fill("#query", "tankers")
    assert (
        "tankers" in expect_summary(page, text.strip(), title=title, words=15, query="tankers").text
    )
    expect(page.locator(".note").first).not_to_contain_text("Nothing")


@pytest.mark.parametrize(
    "link", ["https://example.org/a?b=c.", " www.example.org\nhttp://example.org\n"]
)
def test_a_link_gets_a_hint(page, link):
    page.fill("#text", link)
    expect(page.get_by_role("alert")).to_contain_text("fetches nothing")
    expect(summary(page)).to_be_empty()
    page.fill("#text", f"{link} has the whole report. It is long.")
    expect(summary(page)).not_to_be_empty()
    expect(page.get_by_role("alert")).to_be_hidden()


def test_real_hybrid_is_kept_across_a_reload(page, start_server, samples):
    pytest.importorskip("sentence_transformers")
    from huggingface_hub.constants import HF_HUB_CACHE

    text = samples["ta"][1]
    assert saaransh.summarize(text, method="hybrid").text  # which fetches the encoder
    with start_server(HF_HUB_CACHE=HF_HUB_CACHE) as server:
        page.goto(server.url)
        page.select_option("#method", "hybrid", timeout=300_000)  # the encoder loads
        page.reload()
        with page.expect_response("**/api/summarize", timeout=300_000) as answered:
            page.fill("#text", text)
        assert answered.value.json()["method"] == "hybrid"
        expect_summary(page, text, method="hybrid")
        expect(page.locator("#method")).to_have_value("hybrid")


def test_a_remembered_method_that_no_longer_works_is_given_up_aloud(page):
    page.evaluate("""localStorage.saaransh = '{"method": "hybrid"}'""")
    page.reload()
    expect(page.locator("#notes")).to_contain_text("hybrid does not work")
    page.fill("#text", TEXT)
    expect_summary(page, TEXT)


def test_markup_in_a_text_or_a_file_name_stays_text(page, tmp_path):
    text = f"She typed {MARKUP} and left."
    page.fill("#text", text)
    page.click("#scoring summary")
    page.fill("#reference", MARKUP)
    expect(page.locator(".reference").first).to_have_text(MARKUP)
    expect_summary(page, text)
    assert page.text_content("#marks") == text
    drop(page, written(tmp_path / f"{MARKUP}.csv", f"id,text,{MARKUP}\n{MARKUP},{text},a"))
    expect(page.locator("#table-download")).to_be_visible()
    expect(page.locator("#table-name")).to_have_text(f"{MARKUP}.csv")
    drop(
        page, *(written(tmp_path / f"{MARKUP}{n}.md", each) for n, each in enumerate([text, TEXT]))
    )
    expect(page.locator("#documents button").first).to_have_text(f"{MARKUP}0.md")
    expect(summary(page).locator(".place").first).to_contain_text(MARKUP)
    drop(page, written(tmp_path / f"{MARKUP}.txt", ""))
    expect(page.locator("#problem")).to_contain_text(f"no words in {MARKUP}.txt")
    assert page.locator("body script, body img[src=x]").count() == 0


def test_a_failure_is_explained_and_the_text_kept(page, tmp_path):
    drop(page, written(tmp_path / "photo.png", "\0\1\2" * 99))
    expect(page.get_by_role("alert")).to_contain_text("photo.png")
    expect(page.get_by_role("alert")).not_to_contain_text("--")
    page.fill("#text", "?!")
    expect(page.get_by_role("alert")).to_contain_text("The text has no words")
    page.route("**/api/summarize", lambda route: route.abort(), times=1)
    page.fill("#text", TEXT)
    expect(page.get_by_role("alert")).to_contain_text("cannot be reached")
    expect(page.locator("#text")).to_have_value(TEXT)
    page.click("#retry")
    expect_summary(page, TEXT)
    expect(page.get_by_role("alert")).to_be_hidden()


@pytest.mark.parametrize("width", [1280, 374])
def test_every_script_fits_with_its_marks_under_its_text(page, samples, width):
    page.set_viewport_size({"width": width, "height": 640})
    page.select_option("#second", "lead")
    spacing = {}
    for lang in ("en", "hi", "ta", "te", "ur"):
        page.select_option("#sample", lang)
        expect(summary(page)).to_have_attribute("lang", lang)
        for selector in ("#text", "#marks", ".summary"):
            expect(page.locator(selector).first).to_have_css(
                "direction", "rtl" if lang == "ur" else "ltr"
            )
        assert_fits(page)
        # One run of text, as in the text area: elements would round widths, and move line breaks.
        assert page.evaluate("document.getElementById('marks').childNodes.length") == 1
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
