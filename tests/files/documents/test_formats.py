import io
import random
import zipfile

import pytest

from saaransh import EmptyTextError, InputError, SaaranshError, TooLargeError
from saaransh.files.documents import DOCUMENT_SUFFIXES, parse_document

docx = pytest.importorskip("docx")
pytest.importorskip("trafilatura")
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


def parsed(text, name):
    document = parse_document(text.encode(), name)
    return document.title, document.text.split("\n\n")


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def test_plain_text_is_kept_as_given():
    text = "  # पहला\r\nवाक्य।\r\r\nदूसरा\u00a0वाक्य। "
    assert parse_document(text.encode(), "a.TXT")[:3] == (text, None, "a.TXT")


def test_markdown_loses_its_marks():
    text = (
        "# The *lake*\n## Work\nIt cost **Rs. 4** crore, [the council](http://a.example/x) said\n"
        "On Monday &amp; since.![map](m.png)\n\n- one\n- [x] `two`\n\n```\ncode();\n```\n\n> Quoted\n> words.\n\n"
        "| a | b |\n|---|---|\n| c | d |\n\n<!-- hidden -->\n\n<p>In <b>tags</b>.</p>\n\n---\n"
    )
    said = "It cost Rs. 4 crore, the council said On Monday & since."
    body = ["Work", said, "one", "two", "Quoted words.", "a", "b", "c", "d", "In tags."]
    assert parsed(text, "a.MD") == ("The lake", body)
    assert parsed(text.replace("\n", "\r\n"), "a.md") == ("The lake", body)


def test_markdown_front_matter_gives_the_title():
    assert parsed('---\ndate: 2024\ntitle: "झील"\n---\nपानी आया।', "a.md") == ("झील", ["पानी आया।"])


@pytest.mark.parametrize("lang", ["hi", "ta", "ur", "en"])
@pytest.mark.parametrize("heading", ["<h1>{}</h1>", ""])
def test_html_gives_the_main_text_and_title(samples, lang, heading):
    title, text = samples[lang]
    paragraphs = text.strip().split("\n\n")
    body = "".join(
        "<p>" + p.replace(" ", "\n<b>", 1).replace(" ", "</b> ", 1) + "</p>" for p in paragraphs
    )
    page = (
        f"<html><head><title>{title}</title><script>var a = 1;</script></head><body>"
        f"<nav><a href='/'>Home</a></nav><article>{heading.format(title)}{body}</article>"
        "<footer>All rights reserved.</footer></body></html>"
    )
    assert parsed(page, "a.html") == (title, paragraphs)


def test_html_headings_and_items_stand_alone(samples):
    first, second = samples["en"][1].split("\n\n")[:2]
    page = f"<article><p>{first}</p><h2>The work</h2><ul><li>Clear silt</li><li>Plant <i>new</i> trees</li></ul><p>{second}</p></article>"
    assert parsed(page, "a.htm")[1] == [first, "The work", "Clear silt", "Plant new trees", second]


def test_a_short_html_fragment_is_read():
    page = "<h1>खबर</h1><h2>पुल</h2><p>गाँव में पुल बना।</p><p>किसान <b>खुश</b> हैं।</p>"
    assert parsed(page, "a.html") == ("खबर", ["पुल", "गाँव में पुल बना।", "किसान खुश हैं।"])


def test_html_line_breaks_are_judged_like_those_of_plain_text():
    page = "<p>The lake filled<br>again this year.<br><br>Birds came back.</p>"
    assert parsed(page, "a.html")[1] == ["The lake filled\nagain this year.", "Birds came back."]


def test_docx_gives_what_word_shows():
    document = docx.Document()
    document.sections[0].header.paragraphs[0].text = "Running head"
    document.add_heading("नया पुल", 0)
    document.add_heading("लागत", 2)
    document.add_paragraph("पहली\tबात", "List Bullet")
    document.add_table(1, 2).rows[0].cells[1].text = "खाने में"
    paragraph = document.add_paragraph("पुल ")
    for change in (
        f"<w:del {W}><w:r><w:delText>नहीं </w:delText></w:r></w:del>",
        f"<w:r {W}><w:rPr><w:vanish/></w:rPr><w:t>छिपा</w:t></w:r>",
        f"<w:ins {W}><w:r><w:t>बना।</w:t></w:r></w:ins>",
    ):
        paragraph._p.append(docx.oxml.parse_xml(change))
    text = "लागत\n\nपहली बात\n\nखाने में\n\nपुल बना।"
    assert parse_document(saved(document), "a.docx")[:3] == (text, "नया पुल", "a.docx")


@pytest.mark.parametrize("where", ["run", "style"])
@pytest.mark.parametrize(
    ("font", "text"), [("Kruti Dev 010", "iqy cukA"), ("Bamini", "kio nga;jJ.")]
)
def test_docx_in_a_legacy_font_is_refused(where, font, text):
    document = docx.Document()
    run = document.add_paragraph().add_run(text)
    (run if where == "run" else document.styles["Normal"]).font.name = font
    with pytest.raises(InputError, match=f"legacy font \\({font}\\)"):
        parse_document(saved(document), "a.docx")


def test_docx_converted_to_unicode_may_keep_the_old_font_name():
    document = docx.Document()
    document.add_paragraph().add_run("गाँव में NHAI ने पुल बनाया।").font.name = "Kruti Dev 010"
    assert parse_document(saved(document), "a.docx").text == "गाँव में NHAI ने पुल बनाया।"


def test_docx_with_lost_letters_is_refused():
    document = docx.Document()
    document.add_paragraph("???? ??? 450 ???? ??? ????")
    with pytest.raises(InputError, match="letters were lost"):
        parse_document(saved(document), "a.docx")


def test_docx_is_measured_before_it_is_unpacked(monkeypatch):
    monkeypatch.setattr("saaransh.files.documents.docx.MAX_UNPACKED_DOCUMENT_BYTES", 10_000)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 10_001)
    with pytest.raises(TooLargeError, match="unpacks to over 10,000"):
        parse_document(file.getvalue(), "a.docx")


def test_a_file_past_the_limit_is_refused(monkeypatch):
    monkeypatch.setattr("saaransh.files.documents.MAX_DOCUMENT_BYTES", 5)
    with pytest.raises(TooLargeError):
        parse_document(b"A few words.", "a.txt")


@pytest.mark.parametrize("suffix", DOCUMENT_SUFFIXES)
def test_empty_and_binary_files_are_refused_by_name(suffix):
    with pytest.raises(EmptyTextError, match=f"a{suffix}"):
        parse_document(b"", f"a{suffix}")
    with pytest.raises(InputError, match=f"a{suffix}"):
        parse_document(random.Random(0).randbytes(2000), f"a{suffix}")


@pytest.mark.parametrize("suffix", [".txt", ".md", ".html"])
def test_arbitrary_unicode_raises_only_our_errors(suffix):
    rng, read = random.Random(1), 0
    marks = [
        "<p>",
        "</p>",
        "<br>",
        "<",
        "# ",
        "\n",
        "\n\n",
        "*",
        "[",
        "](",
        "`",
        "---\n",
        "&#0;",
        "|",
        " शब्द ",
    ]
    for _ in range(60):
        text = "".join(rng.choice([*marks, chr(rng.randrange(0xD800))]) for _ in range(60))
        try:
            read += bool(parse_document(text.encode(), f"a{suffix}").text)
        except SaaranshError:
            continue
    assert read > 30
