import random
import re
import unicodedata
import zlib
from pathlib import Path

import pytest

from saaransh import InputError, SaaranshError, TooLargeError, split_sentences
from saaransh.files.documents import parse_document, read_document
from saaransh.files.documents.pdf.hyphens import Hyphens
from saaransh.files.documents.pdf.spelling import find_fault

pytest.importorskip("playa")
PDFS = sorted((Path(__file__).parent / "pdfs").glob("*.pdf"))
GLYPHS = "saaransh.files.documents.pdf.glyphs"
FULL = "The council met on Monday and agreed that the old bridge over the"


def sentences(text):
    return [s.text for s in split_sentences(unicodedata.normalize("NFC", text))]


def pdf(*pages, font="Helvetica"):
    """A PDF of A4 pages, from their content streams."""
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]"
        "/Resources<</Font<</F 3 0 R>>/XObject<</I 4 0 R>>>>>>".encode(),
        f"<</Type/Font/Subtype/TrueType/BaseFont/{font}/Encoding/WinAnsiEncoding"
        f"/FontDescriptor<</FontName/{font}/Flags 32>>/FirstChar 0/Widths[{'500 ' * 256}]>>".encode(),
        b"<</Subtype/Image/Width 1/Height 1/BitsPerComponent 8/ColorSpace/DeviceGray/Length 1>>"
        b"stream\nx\nendstream",
    ]
    for content in pages:
        packed = zlib.compress(content.encode("cp1252"))
        objects.append(b"<</Type/Page/Parent 2 0 R/Contents %d 0 R>>" % (len(objects) + 2))
        objects.append(
            b"<</Filter/FlateDecode/Length %d>>stream\n%s\nendstream" % (len(packed), packed)
        )
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return (
        data
        + table
        + b"trailer\n<</Root 1 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF"
        % (len(objects) + 1, len(data))
    )


def lines(*texts, y=740, size=11, x=70):
    return "".join(
        f"BT /F {size} Tf {x} {y - 14 * at} Td ({t}) Tj ET\n" for at, t in enumerate(texts)
    )


def paragraphs(*pages):
    return parse_document(pdf(*pages), "a.pdf").text.split("\n\n")


@pytest.mark.parametrize("path", PDFS, ids=lambda path: path.stem)
def test_real_pdfs_give_the_sentences_that_were_typed(path, samples):
    title, text = samples[path.stem[:2]]
    document = read_document(path)
    assert sentences(document.title) == sentences(title)
    assert sentences(document.text) == sentences(text)


@pytest.mark.parametrize(
    "path", [p for p in PDFS if p.stem[:2] in ("hi", "ta", "bn")], ids=lambda path: path.stem
)
def test_the_same_pdfs_without_actual_text_are_refused(path, monkeypatch):
    monkeypatch.setattr(f"{GLYPHS}._span", lambda text: None)
    with pytest.raises(InputError, match=r"comes out broken.*OCR"):
        read_document(path)


def test_backticks_may_stand_for_quotes():
    assert find_fault("``மழை பெய்தது'' என்றார்.") is None


def test_the_samples_are_spelt_right(samples):
    assert {find_fault(text) for _, text in samples.values()} == {None}


@pytest.mark.parametrize(
    ("lang", "pattern", "replacement"),
    [
        ("hi", "(.)ि", r"ि\1"),
        ("bn", "(.)([িে])", r"\2\1"),
        ("ta", "(.)([ெேை])", r"\2\1"),
        ("hi", ".्", ""),
        ("hi", "(.)ि", r"क\1"),
        ("te", "्|్.", "\ue012"),
        ("gu", ".્", "Ɨ"),
        ("ta", "ா", "ோ"),
        ("ur", r"\S+", lambda word: word[0][::-1]),
    ],
)
def test_broken_spelling_is_found(samples, lang, pattern, replacement):
    assert find_fault(re.sub(pattern, replacement, samples[lang][1]))


def test_a_sentence_runs_past_footnotes_page_numbers_and_running_heads():
    head = lines("Annual report 2024", y=790)
    note = lines("1 Built in 1931.", y=110, size=8)
    assert paragraphs(
        head + lines(FULL, FULL.lower(), y=170) + note + lines("Page 1 of 2", y=60),
        head + lines("Kaveri must close.", "It reopens in May.") + lines("Page 2 of 2", y=60),
    ) == [f"{FULL} {FULL.lower()} Kaveri must close.", "It reopens in May.", "1 Built in 1931."]


def test_a_paragraph_that_opens_every_page_is_no_running_head():
    page = lines(FULL, "river is safe.") + lines(FULL, "canal is not.", y=690)
    assert paragraphs(page, page) == [f"{FULL} river is safe.", f"{FULL} canal is not."] * 2


def test_headings_and_list_items_stand_alone():
    page = lines("Bridge report", y=770, size=18) + lines(
        "Findings", FULL, "river needs:", f"• {FULL}", "• new lamps", "2. Costs"
    )
    document = parse_document(pdf(page), "a.PDF")
    assert document.title == "Bridge report"
    assert document.text.split("\n\n") == [
        "Findings",
        f"{FULL} river needs:",
        FULL,
        "new lamps",
        "2. Costs",
    ]


def test_watermarks_and_overprinted_bold_are_dropped():
    watermark = "BT /F 60 Tf .7 .7 -.7 .7 150 300 Tm (DRAFT) Tj ET\n"
    page = lines("All is well.") + lines("All is well.", x=70.3) + watermark
    assert paragraphs(page) == ["All is well."]


def test_an_empty_actual_text_hides_its_glyphs():
    hidden = f"/Span <</ActualText ()>> BDC {lines('x', y=726)} EMC "
    assert paragraphs(lines("All is well.") + hidden) == ["All is well."]


def test_words_are_parted_by_gaps_alone():
    assert paragraphs("BT /F 11 Tf 70 700 Td [(W)80(ater)-300(came)-300(back.)] TJ ET") == [
        "Water came back."
    ]


@pytest.mark.parametrize(
    ("line", "after", "elsewhere", "joined"),
    [
        ("the resto-", "ration ended", "", "the restoration ended"),
        ("the for-", "mer mayor", "for the former", "the former mayor"),
        ("a two-", "year plan", "two wells a year", "a two-year plan"),
        ("a low-", "cost pump", "low-cost", "a low-cost pump"),
        ("the Indo-", "Nepal road", "", "the Indo-Nepal road"),
        ("in 2023-", "24 alone", "", "in 2023-24 alone"),
        ("धीरे-", "धीरे चलो", "", "धीरे-धीरे चलो"),
        ("wait -", "then go", "", "wait - then go"),
    ],
)
def test_hyphens_at_line_ends(line, after, elsewhere, joined):
    assert Hyphens([elsewhere, line, after]).line_end(line, after) + after == joined


@pytest.mark.parametrize("stamp", ["", lines("Scanned with a phone", y=20)])
def test_a_scan_is_named(stamp):
    with pytest.raises(InputError, match=r"is a scan.*OCR"):
        paragraphs("q 595 0 0 842 0 0 cm /I Do Q " + stamp)


@pytest.mark.parametrize("font", ["ABCDEF+KrutiDev010", "F1"])
def test_a_legacy_font_is_refused_with_or_without_its_name(font):
    page = lines("xk¡o esa u;k iqy cukA fdlku vc tYnh cktkj igq¡prs gSaA ;g ;kstuk ljdkj dh gSA")
    with pytest.raises(InputError, match="legacy font"):
        parse_document(pdf(page, font=font), "a.pdf")


@pytest.mark.parametrize(
    "limit",
    ["MAX_UNPACKED_DOCUMENT_BYTES", "MAX_PDF_PAGES", "MAX_PDF_PAGE_BYTES", "MAX_TEXT_CHARS"],
)
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(f"{GLYPHS}.{limit}", 1)
    with pytest.raises(TooLargeError, match="the limit"):
        paragraphs(lines(FULL), lines(FULL))


def test_damaged_files_raise_only_our_errors():
    rng, whole, refused = random.Random(0), pdf(lines(FULL, "river is safe.")), 0
    for _ in range(150):
        at = rng.randrange(len(whole))
        try:
            parse_document(
                whole[:at] + rng.randbytes(9) + whole[at + rng.choice([9, 9999]) :], "a.pdf"
            )
        except SaaranshError:
            refused += 1
    assert refused > 30


def test_a_sentence_knows_its_page_and_section():
    first = (
        lines("Report", y=790, size=20) + lines("Roads", y=765, size=15) + lines(FULL, FULL.lower())
    )
    last = (
        lines("Kaveri must close.") + lines("Lamps", y=700, size=13) + lines("Ten are out.", y=680)
    )
    document = parse_document(pdf(first, "", last), "a.pdf")
    assert [(each.text, each.level) for each in document.headings] == [("Roads", 2), ("Lamps", 3)]
    places = [document.place(document.text.index(word))[:2] for word in ("The", "Kaveri", "Ten")]
    assert places == [(1, "Roads"), (3, "Roads"), (3, "Lamps")]
