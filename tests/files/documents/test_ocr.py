"""Runs the real Tesseract, on small pages."""

import io
import os
import shutil
import signal
import subprocess
import sys
import time
import unicodedata
from pathlib import Path

import numpy as np
import pytest

from saaransh import EmptyTextError, InputError, TooLargeError, split_sentences
from saaransh.files.documents import parse_document, read_document

pdfium = pytest.importorskip("pypdfium2")
Image = pytest.importorskip("PIL.Image")

import scans  # noqa: E402
from ocr import word_f1  # noqa: E402

from saaransh.files.documents.ocr.tesseract import PACKS, installed_packs  # noqa: E402

pytestmark = pytest.mark.skipif(
    not (installed_packs() >= set(PACKS.values()) and scans.can_typeset()),
    reason="needs Tesseract with its packs, and the Noto fonts",
)
PDFS = Path(__file__).parent / "pdfs"
OCR = "saaransh.files.documents.ocr"
SMALL = (6, 3.6)  # inches


@pytest.fixture(scope="module")
def page(samples):
    """A small scanned page in a language, and its text."""

    def make(lang, family=None, text=None):
        sentences = [each.text for each in split_sentences(text or samples[lang][1])]
        clean, shown = scans.typeset(sentences[:3], lang, family, SMALL, points=11)
        return scans.scanned(clean), shown

    return make


def read(*pages, kind="PNG", **settings):
    return parse_document(scans.saved(pages, kind), f"a.{kind}", **settings)


def with_packs(folder, monkeypatch, *packs):
    listing = subprocess.run(["tesseract", "--list-langs"], capture_output=True, text=True).stdout
    for pack in packs:
        name = f"{pack}.traineddata"
        (folder / name).symlink_to(Path(listing.split('"')[1], name))
    monkeypatch.setenv("TESSDATA_PREFIX", str(folder))


@pytest.mark.parametrize("lang", PACKS)
def test_the_language_is_found_from_the_page(lang, page):
    scan, text = page(lang)
    document = read(scan)
    assert word_f1(document.text, text) > 0.8
    assert document.ocr_pages == (1,)
    assert document.notes == ("Read page 1 of a.PNG by OCR, which can misread words.",)


def test_numbers_and_english_words_survive_in_hindi(page):
    text = "वर्ष 2019 में NHAI ने 15 नए पुल बनाए। इनमें से 11 पुल गाँवों को Delhi से जोड़ते हैं।"
    assert read(page("hi", text=text)[0], lang="hi").text.split() == text.split()


def test_a_line_in_another_script_is_read(samples):
    english, kannada = (
        [s.text for s in split_sentences(samples[lang][1])] for lang in ("en", "kn")
    )
    clean, text = scans.typeset([*english[:3], kannada[0]], "kn", inches=(6, 5), points=11)
    assert word_f1(read(scans.scanned(clean)).text, text) > 0.93


@pytest.mark.parametrize(("kind", "degrees"), [("JPEG", 90), ("WEBP", 180), ("PDF", 274)])
def test_a_turned_page_is_read(kind, degrees, page):
    scan, text = page("hi")
    turned = scan.rotate(degrees, Image.Resampling.BICUBIC, expand=True, fillcolor=239)
    assert word_f1(read(turned, kind=kind).text, text) > 0.9


@pytest.mark.parametrize("kind", ["transparent", "dark", "16 bits", "shadow"])
def test_a_picture_is_read_as_a_viewer_shows_it(kind, page):
    scan, text = page("hi")
    grey = np.asarray(scan)
    pixels = {
        "transparent": np.dstack([0 * grey, 255 - grey]),
        "dark": 255 - grey,
        "16 bits": grey.astype(np.uint16) << 8,
        "shadow": (grey * np.linspace(0.45, 1, scan.width)).astype(np.uint8),
    }[kind]
    assert word_f1(read(Image.fromarray(pixels), lang="hi").text, text) > 0.9


def test_every_page_of_a_tiff_is_read_or_named(page):
    (hindi, text), blank = page("hi"), scans.scanned(Image.new("L", (900, 600), "white"))
    told = []
    document = read(
        hindi, blank, page("en")[0], kind="TIFF", progress=lambda *now: told.append(now)
    )
    assert (document.ocr_pages, document.unread_pages) == ((1, 3), (2,))
    assert document.notes[1] == "Left out page 2 of a.TIFF: it is blank."
    assert word_f1(document.text[: document.pages[1][0]], text) > 0.9
    assert told == [(0, 3), (1, 3), (2, 3), (3, 3)]


def test_only_the_scanned_pages_of_a_pdf_go_to_ocr(page):
    scan, text = page("en")
    exact = read_document(PDFS / "hi-libreoffice.pdf")
    with pdfium.PdfDocument(PDFS / "hi-libreoffice.pdf") as pdf:
        pdf.import_pages(pdfium.PdfDocument(scans.saved([scan])))
        last = len(pdf)
        pdf.save(file := io.BytesIO())
    document = parse_document(file.getvalue(), "a.pdf")
    assert document.ocr_pages == (last,)
    assert document.text.startswith(exact.text)
    assert word_f1(document.text.removeprefix(exact.text), text) > 0.95
    assert document.place(len(document.text) - 1).page == last


def test_a_wrong_text_layer_gives_way_to_ocr(samples, monkeypatch):
    monkeypatch.setattr("saaransh.files.documents.pdf.glyphs._span", lambda text: None)
    document = read_document(PDFS / "hi-libreoffice.pdf")
    assert document.ocr_pages == tuple(number for _, number in document.pages)
    assert word_f1(document.text, samples["hi"][1]) > 0.93
    assert len(split_sentences(document.text)) < len(split_sentences(samples["hi"][1])) + 3


def test_words_wrong_letters_are_not_summarized(corpus):
    with pdfium.PdfDocument.new() as pdf:
        pdf.import_pages(pdfium.PdfDocument(corpus.FOLDER / "documents/ta_word_culture.pdf"), [0])
        pdf.save(file := io.BytesIO())
    document = parse_document(file.getvalue(), "a.pdf")
    assert {"எண்ணிக்கை", "பொது"} <= set(unicodedata.normalize("NFC", document.text).split())
    assert len(document.title.split()) == 8  # on two lines


def test_a_scan_in_a_word_file_is_read_in_its_place(page):
    docx, (scan, text) = pytest.importorskip("docx"), page("hi")
    word = docx.Document()
    word.add_picture(io.BytesIO(scans.saved([scan], "PNG")))
    word.add_paragraph("The end.")
    word.save(file := io.BytesIO())
    document = parse_document(file.getvalue(), "a.docx")
    assert word_f1(document.text.removesuffix("The end."), text) > 0.9
    assert document.notes[0].startswith("Read picture 1 of a.docx by OCR")


def test_junk_is_refused(page):
    with pytest.raises(InputError, match=r"OCR gives junk.*Check --lang"):
        read(page("ta")[0], lang="hi")
    with pytest.raises(InputError, match="OCR gives junk"):
        read(page("ur", "Noto Nastaliq Urdu")[0], lang="ur")


def test_a_photograph_has_no_words():
    patches = np.random.default_rng(0).integers(0, 255, (12, 16, 3), np.uint8)
    with pytest.raises(EmptyTextError, match="no text was found"):
        read(Image.fromarray(patches).resize((1200, 900), Image.Resampling.BICUBIC), kind="JPEG")


@pytest.mark.parametrize("kind", ["PNG", "JPEG", "TIFF", "WEBP", "PDF"])
def test_a_file_that_is_cut_off_is_refused(kind, page):
    whole = scans.saved([page("hi")[0]], kind)
    with pytest.raises(InputError, match="cut off"):
        parse_document(whole[: len(whole) // 2], f"a.{kind}")


@pytest.mark.parametrize("kind", ["TIFF", "PDF"])
@pytest.mark.parametrize("limit", ["MAX_OCR_PAGES", "cleaning.MAX_PICTURE_PIXELS"])
def test_limits(kind, limit, page, monkeypatch):
    monkeypatch.setattr(f"{OCR}.{limit}", 1)
    with pytest.raises(TooLargeError, match="the limit"):
        read(*[page("hi")[0]] * 2, kind=kind)


def test_tesseract_has_a_time_limit(page, monkeypatch):
    monkeypatch.setattr(f"{OCR}.reader.installed_packs", lambda: {"hin"})
    monkeypatch.setattr(f"{OCR}.running.MAX_OCR_SECONDS", 0.001)
    with pytest.raises(InputError, match="seconds, the limit"):
        read(page("hi")[0])


@pytest.mark.skipif(sys.platform != "linux", reason="the command differs")
@pytest.mark.parametrize(("lang", "named"), [("ta", "ta"), ("ta", None), ("mr", None)])
def test_a_missing_pack_is_named(lang, named, page, tmp_path, monkeypatch):
    with_packs(tmp_path, monkeypatch, "eng", "hin")
    with pytest.raises(InputError, match=f"sudo apt install tesseract-ocr .*ocr-{PACKS[lang]}"):
        read(page(lang)[0], lang=named)


def test_the_commands_tell_which_pages_ocr_read(page, run, tmp_path):
    scan, text = page("hi")
    (tmp_path / "scans").mkdir()
    for name in ("--psm 0.png", "scans/a.pdf", "scans/b.png"):
        scan.save(tmp_path / name)
    for command in ("summarize", "split", "keywords"):
        done = run(command, "--lang", "hi", "--", "--psm 0.png")
        assert done.stderr == "Read page 1 of --psm 0.png by OCR, which can misread words.\n"
        assert done.stdout.split()[0] in text
    done = run("batch", "scans", "-o", "-", "--jobs", "2")
    assert done.stdout.count(text.split()[0]) >= 2
    assert "page 1 of a.pdf by OCR" in done.stderr
    assert "page 1 of b.png by OCR" in done.stderr


@pytest.mark.skipif(not shutil.which("setpriv"), reason="needs setpriv")
@pytest.mark.parametrize("stop", ["SIGKILL", "SIGINT"])
def test_tesseract_does_not_outlive_a_stopped_parent(stop, tmp_path):
    """With a stand-in, which would not end by itself."""
    (tmp_path / "tesseract").write_text(f"#!/bin/sh\necho $$ > {tmp_path}/pid\nexec sleep 600\n")
    (tmp_path / "tesseract").chmod(0o755)
    script = f"import signal; signal.signal(2, signal.default_int_handler)\nfrom {OCR}.running import *\nwith threads(1) as pool: pool.submit(run_tesseract).result()"
    settings = os.environ | {"PATH": f"{tmp_path}:{os.environ['PATH']}"}
    with subprocess.Popen([sys.executable, "-c", script], env=settings) as parent:
        assert eventually(lambda: (tmp_path / "pid").read_text().strip())
        parent.send_signal(getattr(signal, stop))
        command = Path("/proc", (tmp_path / "pid").read_text().strip(), "cmdline")
        assert eventually(lambda: not command.exists() or not command.read_text())


def eventually(holds):
    for _ in range(400):
        try:
            if holds():
                return True
        except OSError:
            pass
        time.sleep(0.05)
    return False
