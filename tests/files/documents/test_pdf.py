import io
import random
import re
import unicodedata
import zlib
from pathlib import Path

import pytest

from saaransh import InputError, SaaranshError, TooLargeError, split_sentences
from saaransh.files.documents import parse_document, read_document
from saaransh.files.documents.layout.hyphens import Hyphens
from saaransh.files.documents.ocr.tesseract import PACKS
from saaransh.files.documents.pdf.spelling import is_misspelt, tally

pytest.importorskip("playa")
pypdfium2 = pytest.importorskip("pypdfium2")
Image, ImageDraw = map(pytest.importorskip, ("PIL.Image", "PIL.ImageDraw"))
PDFS = sorted((Path(__file__).parent / "pdfs").glob("*.pdf"))
PDF = "saaransh.files.documents.pdf"
FULL = "The council met on Monday and agreed that the old bridge over the"


@pytest.fixture(autouse=True)
def without_tesseract(monkeypatch):
    """So that a page that is sent to OCR shows as an error or a note."""
    monkeypatch.setenv("PATH", "")


def find_fault(text):
    return is_misspelt(tally(text))


def sentences(text):
    return [s.text for s in split_sentences(unicodedata.normalize("NFC", text))]


def pdf(*pages, font="Helvetica", rotate=0, letters=None, producer=""):
    """A PDF of A4 pages, from their content streams. `letters` says what each glyph stands for."""
    pairs = "".join(
        f"<{ord(a):02x}><{b.encode('utf-16-be').hex()}>" for a, b in (letters or {}).items()
    )
    table = f"1 begincodespacerange<00><ff>endcodespacerange 1 beginbfchar{pairs}endbfchar".encode()
    to_unicode = f"/ToUnicode {5 + 2 * len(pages)} 0 R" if letters else ""
    kids = " ".join(f"{5 + 2 * at} 0 R" for at in range(len(pages)))
    objects = [
        b"<</Type/Catalog/Pages 2 0 R>>",
        f"<</Type/Pages/Kids[{kids}]/Count {len(pages)}/MediaBox[0 0 595 842]/Rotate {rotate}"
        "/Resources<</Font<</F 3 0 R>>/XObject<</I 4 0 R>>>>>>".encode(),
        f"<</Type/Font/Subtype/TrueType/BaseFont/{font}/Encoding/WinAnsiEncoding{to_unicode}"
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
    objects.append(b"<</Length %d>>stream\n%s\nendstream" % (len(table), table))
    objects.append(f"<</Producer({producer})>>".encode())
    data, table = b"%PDF-1.4\n", b"xref\n0 %d\n0000000000 65535 f \n" % (len(objects) + 1)
    for number, body in enumerate(objects, 1):
        table += b"%010d 00000 n \n" % len(data)
        data += b"%d 0 obj\n%s\nendobj\n" % (number, body)
    return (
        data
        + table
        + b"trailer\n<</Root 1 0 R/Info %d 0 R/Size %d>>\nstartxref\n%d\n%%%%EOF"
        % (len(objects), len(objects) + 1, len(data))
    )


def lines(*texts, y=740, size=11, x=70):
    return "".join(
        f"BT /F {size} Tf {x} {y - 14 * at} Td ({t}) Tj ET\n" for at, t in enumerate(texts)
    )


def paragraphs(*pages, **settings):
    return parse_document(pdf(*pages, **settings), "a.pdf").text.split("\n\n")


@pytest.mark.parametrize("path", PDFS, ids=lambda path: path.stem)
def test_real_pdfs_give_the_sentences_that_were_typed(path, samples):
    title, text = samples[path.stem[:2]]
    document = read_document(path)
    assert sentences(document.title) == sentences(title)
    assert sentences(document.text) == sentences(text)
    assert document.notes == ()


@pytest.mark.parametrize(
    "path", [p for p in PDFS if p.stem[:2] in ("hi", "ta", "bn")], ids=lambda path: path.stem
)
def test_the_same_pdfs_without_actual_text_are_never_summarized(path, monkeypatch):
    monkeypatch.setattr(f"{PDF}.glyphs._span", lambda text: None)
    with pytest.raises(InputError, match=f"needs OCR.*tesseract.*{PACKS[path.stem[:2]]}"):
        read_document(path)


def test_backticks_may_stand_for_quotes():
    assert find_fault("``மழை பெய்தது'' என்றார்.") is False


def test_the_samples_are_spelt_right(samples):
    assert {find_fault(text) for _, text in samples.values()} == {False}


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
def test_a_picture_with_no_text_is_named(stamp):
    with pytest.raises(InputError, match=r"no words in a.pdf|needs OCR"):
        paragraphs("q 595 0 0 842 0 0 cm /I Do Q " + stamp)


def test_blank_pages_are_named():
    document = parse_document(pdf(lines("All is well."), "", "", lines("So it is."), ""), "a.pdf")
    assert document.unread_pages == (2, 3, 5)
    assert document.notes == ("Left out pages 2-3, 5 of a.pdf: it is blank.",)
    with pytest.raises(InputError, match=r"no words in a\.pdf: it is blank"):
        paragraphs("")


@pytest.mark.parametrize("font", ["ABCDEF+KrutiDev010", "F1"])
def test_a_legacy_font_needs_ocr_with_or_without_its_name(font):
    page = lines("xk¡o esa u;k iqy cukA fdlku vc tYnh cktkj igq¡prs gSaA ;g ;kstuk ljdkj dh gSA")
    with pytest.raises(InputError, match="needs OCR"):
        parse_document(pdf(page, font=font), "a.pdf")


@pytest.mark.parametrize(
    "limit",
    ["MAX_UNPACKED_DOCUMENT_BYTES", "MAX_PDF_PAGES", "MAX_PDF_PAGE_BYTES", "MAX_TEXT_CHARS"],
)
def test_limits(limit, monkeypatch):
    monkeypatch.setattr(f"{PDF}.layers.{limit}", 1)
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


def test_one_page_in_a_legacy_font_is_named_among_sound_ones():
    sound = lines(FULL, FULL.lower(), y=600)
    keys = "xk¡o esa u;k iqy cukA fdlku vc tYnh cktkj igq¡prs gSaA ;g ;kstuk ljdkj dh gSA"
    with pypdfium2.PdfDocument(pdf(sound, sound)) as joined:
        joined.import_pages(pypdfium2.PdfDocument(pdf(lines(keys, y=600), font="F1")))
        joined.save(file := io.BytesIO())
    document = parse_document(file.getvalue(), "a.pdf")
    assert document.unread_pages == (3,)
    assert "esa" not in document.text
    assert "needs OCR" in document.notes[0]


TAMIL = {"a": "ப", "b": "ா", "c": "த", "d": "ு", "e": "ொ"}


def test_two_glyphs_for_one_letter_betray_a_text_layer_that_is_spelt_well():
    page = lines("aecd " * 9, "aecd abcd")
    assert paragraphs(page, letters=TAMIL) == ["பொது " * 10 + "பாது"]
    with pytest.raises(InputError, match=r"needs OCR.*tam"):
        paragraphs(page.replace("aecd", "fabcd"), letters=TAMIL | {"f": "ப"})
    with pytest.raises(InputError, match="needs OCR"):
        paragraphs(page, letters=TAMIL, producer="Microsoft Word 2016")


def test_hidden_text_is_trusted_only_in_some_language():
    assert paragraphs("3 Tr " + lines(FULL)) == [FULL]
    hidden = "3 Tr " + lines("ae aT wet fear ag HAT Ue aea fart sit wrt", "Tae wea fret aa")
    with pytest.raises(InputError, match="needs OCR"):
        paragraphs(hidden + "0 Tr /Artifact BMC " + lines(FULL, FULL, y=500) + "EMC")


@pytest.mark.parametrize("rotate", [0, 90, 180, 270])
@pytest.mark.parametrize("turn", ["1 0 0 1 0 0", "0 1 -1 0 800 0", "-1 0 0 -1 595 842"])
def test_turned_pages_are_read(rotate, turn):
    page = f"{turn} cm " + lines(FULL, "river is safe.", y=500)
    assert paragraphs(page, rotate=rotate) == [f"{FULL} river is safe."]


def test_a_stamp_up_the_margin_is_left_out():
    stamp = "q 0 1 -1 0 770 0 cm " + lines("Downloaded on Monday") + "Q "
    assert paragraphs(stamp + lines(FULL, "river is safe.")) == [f"{FULL} river is safe."]


@pytest.mark.parametrize("x", [70, 100])
def test_a_last_line_that_repeats_letters_of_the_next_page_stays(x):
    letters = dict(zip("abcdefg", "नहींोगक", strict=True))
    last, first = lines("abcd befc", x=x, y=400), lines("gg abcd ggg befc gg ggg gggg", y=400)
    assert "नहीं होगी" in " ".join(paragraphs(last, first, letters=letters)).split("कक")[0]


LEFT = [
    "The council met on Monday and",
    "agreed that the old bridge over",
    "the river must close at once for",
    "a month of repairs to its deck and",
]
RIGHT = [
    "railings, which were last painted",
    "before the great flood of the year",
    "in which the mayor was born, and",
    "have rusted.",
]


@pytest.mark.parametrize("drawn", ["left first", "right first", "row by row", "title last"])
def test_columns_are_read_as_a_reader_sees_them(drawn):
    title = lines("A long title that runs over both columns", y=640, size=20)
    left, right = lines(*LEFT, y=600), lines(*RIGHT, x=310, y=600)
    rows = zip(left.splitlines(True), right.splitlines(True), strict=True)
    page = {
        "left first": title + left + right,
        "right first": title + right + left,
        "row by row": title + "".join(map("".join, rows)),
        "title last": right + left + title,
    }[drawn]
    assert paragraphs(page) == [" ".join(LEFT + RIGHT)]


def test_raised_numbers_become_superscripts():
    def up(text):
        return f"/F 7 Tf 4 Ts ({text}) Tj /F 11 Tf 0 Ts"

    page = f"BT /F 11 Tf 70 600 Td (A queen.) Tj {up('1,2')} ( Her 5) Tj {up('th')} ( well has 9 m) Tj {up(2)} (.) Tj ET"
    assert paragraphs(page) == ["A queen.¹,² Her 5th well has 9 m²."]


@pytest.mark.parametrize(
    "path", sorted((Path(__file__).parent / "pdfs/signs").glob("*.pdf")), ids=lambda path: path.stem
)
def test_joiners_and_brackets_are_as_typed(path):
    assert read_document(path).text == path.with_suffix(".txt").read_text(encoding="utf-8").strip()


def test_a_file_that_is_cut_off_is_refused_whole():
    whole = pdf(lines(FULL), lines(FULL), lines(FULL))
    with pytest.raises(InputError, match="cut off"):
        parse_document(whole[: whole.index(b"9 0 obj")], "a.pdf")


def test_a_wrapped_sentence_in_larger_type_is_no_heading():
    page = lines(FULL, FULL, FULL, "river is safe.") + lines(FULL, "canal is not.", y=600, size=13)
    assert parse_document(pdf(page), "a.pdf").headings == ()


def test_a_photograph_with_a_caption_needs_no_ocr():
    cover = "q 400 0 0 300 70 300 cm /I Do Q " + lines("The new dam.", y=280)
    document = parse_document(pdf(cover), "a.pdf")
    assert (document.text, document.notes) == ("The new dam.", ())


def test_a_spoilt_page_is_named():
    whole = pdf(lines("All is well."), lines(FULL, "river is safe."))
    packed = zlib.compress(lines(FULL, "river is safe.").encode())
    spoilt = whole.replace(packed, packed[:20] + bytes(9) + packed[29:])
    assert "page 2 of a.pdf: it is damaged" in parse_document(spoilt, "a.pdf").notes[0]


def test_a_stream_may_lack_its_checksum(monkeypatch):
    compress = zlib.compress
    monkeypatch.setattr(zlib, "compress", lambda data: compress(data)[:-4])
    document = parse_document(pdf(lines("All is well.")), "a.pdf")
    assert (document.text, document.notes) == ("All is well.", ())


def test_urdu_that_is_flush_left_but_drawn_leftwards():
    page = lines("cb ", x=115) + lines("UK ", x=98.5) + lines("ed ", x=82)
    assert paragraphs(page, letters=dict(zip("bcdeUK ", "یہہےUK ", strict=True))) == ["یہ UK ہے"]


def test_a_clipping_under_a_caption_needs_ocr():
    scan = Image.new("L", (1000, 500), "white")
    ImageDraw.Draw(scan).text((40, 40), f"{FULL}\n" * 8, font_size=28, spacing=20)
    scan.save(picture := io.BytesIO(), "JPEG")
    with pypdfium2.PdfDocument(pdf(lines("Annexure 3", y=600))) as typed:
        clipping, page = pypdfium2.PdfImage.new(typed), typed[0]
        clipping.load_jpeg(io.BytesIO(picture.getvalue()), inline=True)
        clipping.set_matrix(pypdfium2.PdfMatrix().scale(400, 200).translate(70, 300))
        page.insert_obj(clipping)
        page.gen_content()
        typed.save(file := io.BytesIO())
    with pytest.raises(InputError, match="needs OCR"):
        parse_document(file.getvalue(), "a.pdf")
