"""Makes the PDFs beside this file from the bundled model-written samples.

Needs LibreOffice, Chromium and the Noto fonts. The pages are small, so that sentences run over
page breaks, and each has a running head and a page number.
"""

import html
import os
import subprocess
import tempfile
from pathlib import Path

import docx
from docx.oxml import OxmlElement
from docx.oxml.ns import qn
from docx.shared import Mm

import saaransh

HERE = Path(__file__).resolve().parent
# language: font, columns
LAYOUTS = {
    "hi": ("Noto Sans Devanagari", 1),
    "ta": ("Noto Sans Tamil", 1),
    "bn": ("Noto Serif Bengali", 2),
    "ur": ("Noto Nastaliq Urdu", 1),
    "en": ("Noto Serif", 2),
}


def element(tag, **attributes):
    return OxmlElement(tag, {qn(f"w:{name}"): value for name, value in attributes.items()})


def by_libreoffice(lang, title, paragraphs, folder):
    font, columns = LAYOUTS[lang]
    document = docx.Document()
    page = document.sections[0]
    page.page_width, page.page_height = Mm(130), Mm(100)
    page.left_margin = page.right_margin = page.header_distance = page.footer_distance = Mm(10)
    page.top_margin = page.bottom_margin = Mm(22)
    page._sectPr.find(qn("w:cols")).set(qn("w:num"), str(columns))
    page.header.paragraphs[0].text = "District Gazette 2024"
    page.footer.paragraphs[0]._p.append(element("w:fldSimple", instr="PAGE"))
    for paragraph in [document.add_heading(title), *map(document.add_paragraph, paragraphs)]:
        paragraph.runs[0]._r.get_or_add_rPr().append(element("w:rFonts", cs=font, ascii=font))
        if lang == "ur":
            paragraph._p.get_or_add_pPr().append(element("w:bidi"))
    convert(document, HERE / f"{lang}-libreoffice.pdf", folder)


def with_signs(lang, folder):
    """In no named font, so that LibreOffice takes spaces and brackets from another than letters."""
    document = docx.Document()
    document.add_paragraph((HERE / "signs" / f"{lang}.txt").read_text(encoding="utf-8").strip())
    convert(document, HERE / "signs" / f"{lang}.pdf", folder)


def convert(document, pdf, folder):
    document.save(source := folder / f"{pdf.stem}.docx")
    profile = f"-env:UserInstallation={folder.as_uri()}/office"
    command = [
        "soffice",
        profile,
        "--headless",
        "--convert-to",
        "pdf",
        "--outdir",
        pdf.parent,
        source,
    ]
    subprocess.run(command, check=True, capture_output=True)


def by_chromium(lang, title, paragraphs, folder):
    font, columns = LAYOUTS[lang]
    source = folder / "page.html"
    source.write_text(
        f"<!doctype html><html lang={lang} dir={'rtl' if lang == 'ur' else 'ltr'}>"
        f"<meta charset=utf-8><title>Gazette</title><style>body {{ font-family: '{font}'; "
        f"columns: {columns if columns > 1 else 'auto'} }} @page {{ size: 130mm 110mm; margin: 18mm;"
        "@top-center { content: 'District Gazette 2024' } @bottom-center { content: counter(page) }"
        f"}}</style><h2>{title}</h2>" + "".join(f"<p>{html.escape(p)}</p>" for p in paragraphs),
        encoding="utf-8",
    )
    flags = (
        "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking "
        "--disable-component-update --disable-sync --no-pdf-header-footer"
    )
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        flags += " --no-sandbox"
    output = f"--print-to-pdf={HERE}/{lang}-chromium.pdf"
    command = ["chromium", *flags.split(), f"--user-data-dir={folder}/browser", output, source]
    subprocess.run(command, check=True, capture_output=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for code in ("kn", "ml", "ur"):
            with_signs(code, Path(scratch))
        for code in LAYOUTS:
            sample = Path(saaransh.__file__).parent / "samples" / f"{code}.txt"
            headline, *body = sample.read_text(encoding="utf-8").strip().split("\n\n")
            by_libreoffice(code, headline, body, Path(scratch))
            by_chromium(code, headline, body, Path(scratch))
