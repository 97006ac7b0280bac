"""OCR: `ocr.py [quality] [speed] [memory]`. Needs Tesseract, its packs and the Noto fonts."""

import io
import os
import re
import subprocess
import sys
import tempfile
import time
import unicodedata
from collections import Counter
from pathlib import Path

import corpus
import pypdfium2
import scans
from timing import PEERS, print_table
lazy import docx

from saaransh import InputError
from saaransh.files.documents import parse_document, read_document

DOCUMENTS = corpus.FOLDER / "documents"
OCRMYPDF = os.environ.get("OCRMYPDF", PEERS / "bin" / "ocrmypdf")
FIRST_ARTICLES = (45, 65)  # a page starts at each; the reader was tuned on the first five
CHILLUS = {f"{old}\u0d4d\u200d": new for old, new in zip("ണനരലളക", "ൺൻർൽൾൿ", strict=True)}
WORD = re.compile(r"[\w\u0900-\u0963\u0966-\u0d7f\u064b-\u065f]+")


def words(text):
    """Without punctuation, case and invisible joiners. Malayalam has two codes for one letter."""
    for old, new in CHILLUS.items():
        text = text.replace(old, new)
    text = unicodedata.normalize("NFC", re.sub("[\u200b-\u200f]", "", text))
    return Counter(WORD.findall(text.lower()))


def word_f1(found, true):
    found, true = words(found), words(true)
    return 2 * (found & true).total() / (found.total() + true.total())


def whole_text(document):
    return f"{document.title or ''}\n{document.text}"


def ntrex_pages(lang, firsts=FIRST_ARTICLES, family=None):
    """Full A4 pages at 200 dpi, turned by 1.2 degrees one way or the other, and their text."""
    articles = corpus.read_jsonl(corpus.FOLDER / "sentences" / f"ntrex.{lang}.jsonl.gz")
    pages, texts = [], []
    for at, first in enumerate(firsts):
        sentences = [each for article in articles[first:] for each in article["sentences"]]
        page, text = scans.typeset(
            map(" ".join, zip(sentences[::2], sentences[1::2], strict=False)), lang, family
        )
        pages.append(scans.scanned(page, 1.2 * (-1) ** at, seed=first))
        texts.append(text)
    return pages, "\n\n".join(texts)


def quality():
    rows = []
    for twin in sorted(DOCUMENTS.glob("*.docx")):
        true = "\n".join(paragraph.text for paragraph in docx.Document(twin).paragraphs)
        found = whole_text(read_document(twin.with_suffix(".pdf")))
        rows.append([twin.stem, words(true).total(), f"{word_f1(found, true):.3f}"])
    print_table("PDFs against their DOCX twins", ["File", "Words", "Word F1"], rows)
    langs = [name.removeprefix("ntrex.") for name in corpus.sets("sentences")]
    fonts = [*((lang, scans.FONTS[lang]) for lang in langs), ("ur", "Noto Nastaliq Urdu")]
    header = ["Language", "Font", "Words", "Word F1"]
    print_table(
        "Scans of NTREX, with no language given", header, (scan_row(*each) for each in fonts)
    )


def scan_row(lang, family):
    pages, true = ntrex_pages(lang, family=family)
    try:
        score = f"{word_f1(whole_text(parse_document(scans.saved(pages), 'scan.pdf')), true):.3f}"
    except InputError:
        score = "refused"
    return [lang, family, words(true).total(), score]


def measured(*command):
    """Wall seconds, and the peak MB of the largest process."""
    script = (
        "import resource, subprocess, sys; "
        "subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL); "
        "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss // 1024)"
    )  # in a small process of its own, because a child inherits its parent's peak
    start = time.perf_counter()
    done = subprocess.run(
        [sys.executable, "-c", script, *map(str, command)], capture_output=True, text=True
    )
    if done.returncode:
        sys.exit(done.stderr)
    return time.perf_counter() - start, int(done.stdout)


def ours(path):
    return measured(sys.executable, "-m", "saaransh", "split", path)


def theirs(path, packs, mode):
    """Told the languages, and spared the PDF that it would write."""
    text = ["--output-type", "none", "--sidecar", path.with_suffix(".txt")]
    return measured(OCRMYPDF, "--quiet", "-l", packs, mode, *text, path, "-")


def joined(*files):
    with pypdfium2.PdfDocument.new() as pdf:
        for data in files:
            pdf.import_pages(pypdfium2.PdfDocument(data))
        pdf.save(file := io.BytesIO())
    return file.getvalue()


def hindi_scan():
    return scans.saved(ntrex_pages("hi", range(45, 65, 5))[0])


def speed():
    hindi, real = hindi_scan(), {path.stem: path.read_bytes() for path in DOCUMENTS.glob("*.pdf")}
    mixed = joined(*[real["hi_chrome_print"]] * 6, scans.saved(ntrex_pages("hi")[0]))
    cases = [
        ("Hindi scan", hindi, "hin+eng", ["--force-ocr"]),
        ("Marathi scanned book", real["mr_scanned_book"], "mar+eng", ["--force-ocr"]),
        ("Tamil from Word", real["ta_word_culture"], "tam+eng", ["--force-ocr"]),
        ("Kannada from Word", real["kn_word_pair5"], "kan+eng", ["--force-ocr"]),
        # Only --force-ocr mends a wrong text layer, but --skip-text is enough for these scans.
        ("6 typed Hindi pages and 2 scans", mixed, "hin+eng", ["--force-ocr", "--skip-text"]),
    ]

    def rows(path):
        for name, data, packs, modes in cases:
            path.write_bytes(data)
            count = len(pypdfium2.PdfDocument(data))
            own = ours(path)[0] / count
            for mode in modes:
                other = theirs(path, packs, mode)[0] / count
                yield [name, count, f"{own:.2f}", f"{other:.2f}", mode, f"{other / own:.1f}x"]

    header = ["File", "Pages", "Saaransh", "OCRmyPDF", "Its mode", "As fast"]
    with tempfile.TemporaryDirectory() as folder:
        title = f"Seconds a page, on {os.process_cpu_count()} cores"
        print_table(title, header, list(rows(Path(folder, "file.pdf"))))


def memory():
    hindi, rows = hindi_scan(), []
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "file.pdf")
        for copies in (1, 6):
            path.write_bytes(joined(*[hindi] * copies))
            rows.append([4 * copies, path.stat().st_size // 10**6, ours(path)[1]])
    print_table("Peak memory", ["Scanned pages", "File, MB", "Largest process, MB"], rows)


if __name__ == "__main__":
    parts = {"quality": quality, "speed": speed, "memory": memory}
    for part in sys.argv[1:] or parts:
        parts[part]()
