import io
import zipfile

import pytest

from saaransh import InputError, TooLargeError
from saaransh.files.documents import parse_document

docx = pytest.importorskip("docx")
W = 'xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"'


SCHEMAS = "http://schemas.openxmlformats.org"


def saved(document):
    document.save(file := io.BytesIO())
    return file.getvalue()


def made(body, styles="", parts=None, strict=False):
    """A Word file from the XML of its body. Each of `parts` is linked by its name."""
    names = {
        "w": "wordprocessingml/2006/main",
        "m": "officeDocument/2006/math",
        "r": "officeDocument/2006/relationships",
    }
    spaces = " ".join(f'xmlns:{key}="{SCHEMAS}/{name}"' for key, name in names.items())
    if strict:
        spaces = spaces.replace(SCHEMAS, "http://purl.oclc.org/ooxml").replace("/2006", "")

    def links(kinds):
        each = (
            f'<Relationship Id="{to}" Type="x/{kind}" Target="{to}"/>' for to, kind in kinds.items()
        )
        return f"<Relationships>{''.join(each)}</Relationships>"

    files = {
        "_rels/.rels": links({"/word/main.xml": "officeDocument"}),
        "word/_rels/main.xml.rels": links(
            {"styles.xml": "styles", "../NULL": "image"} | dict.fromkeys(parts or (), "aFChunk")
        ),
        "word/main.xml": f"<w:document {spaces}><w:body>{body}</w:body></w:document>",
        "word/styles.xml": f"<w:styles {spaces}>{styles}</w:styles>",
    } | {f"word/{name}": data for name, data in (parts or {}).items()}
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, data in files.items():
            archive.writestr(name, data)
    return file.getvalue()


def run(text, settings=""):
    return f"<w:r><w:rPr>{settings}</w:rPr><w:t>{text}</w:t></w:r>"


def p(*runs, settings=""):
    return f"<w:p><w:pPr>{settings}</w:pPr>{''.join(runs)}</w:p>"


def m(tag, *inside):
    return f"<m:{tag}>{''.join(each if '<' in each else f'<m:r><m:t>{each}</m:t></m:r>' for each in inside)}</m:{tag}>"


UP = '<w:vertAlign w:val="superscript"/>'
STYLES = (
    '<w:style w:styleId="Secret"><w:rPr><w:vanish/></w:rPr></w:style>'
    '<w:style w:styleId="Child"><w:basedOn w:val="Secret"/></w:style>'
    '<w:style w:styleId="Ring"><w:basedOn w:val="Ring"/></w:style>'
)
CHILD = '<w:pStyle w:val="Child"/>'
BOX = f"<w:r><w:pict><w:txbxContent>{p(run('In a box.'))}</w:txbxContent></w:pict></w:r>"
SHOWN = {
    "Name:": p(run("Name:"), run("Click or tap here to enter text.")),
    "Give 5 µg.": p(run("Give 5 "), '<w:r><w:sym w:font="Symbol" w:char="F06D"/></w:r>', run("g.")),
    "It is ≥ 5°.": p(run("It is "), run("\uf0b3 5\uf0b0", '<w:rFonts w:ascii="Symbol"/>'), run(".")),
    "So E=mc² holds.": p(run("So "), m("oMath", "E=m", m("sSup", m("e", "c"), m("sup", "2"))), run(" holds.")),
    "(a+b)/√x": p(m("oMath", m("f", m("num", "a+b"), m("den", m("rad", m("deg"), m("e", "x")))))),
    "One whole sentence.": p(run("One whole "), settings="<w:rPr><w:del/></w:rPr>") + p(run("sentence.")),
    "Seen here.": p(run("Hidden."), run("Seen ", '<w:vanish w:val="0"/>'), run("here.", '<w:vanish w:val="0"/>'), settings=CHILD),
    "Seen.": p(run("Seen."), run("Hidden.", '<w:rStyle w:val="Child"/>'), settings='<w:pStyle w:val="Ring"/>'),
    "Name: Rao": p(
        run("Name: "),
        f"<w:sdt><w:sdtPr><w:showingPlcHdr/></w:sdtPr><w:sdtContent>{run('Click or tap here to enter text.')}</w:sdtContent></w:sdt>",
        f"<w:sdt><w:sdtPr/><w:sdtContent>{run('Rao')}</w:sdtContent></w:sdt>",
    ),
    "A queen.¹ A flood.²,³ The 5th m².": p(
        run("A queen."), '<w:r><w:footnoteReference w:id="7"/></w:r>', run(" A flood."), run("2", UP), run(",3", UP),
        run(" The 5"), run("th", UP), run(" m"), run("2", UP), run("."),
    ),
    "Not cut.\n\nIn a box.": p(run("Not "), BOX, run("cut.")),
    "Kept.": f"<w:tbl><w:tr><w:trPr><w:del/></w:trPr><w:tc>{p(run('Gone.'))}</w:tc></w:tr></w:tbl>{p(run('Kept.'))}",
}  # fmt: skip


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("shown", SHOWN)
def test_the_text_is_what_word_shows(shown, strict):
    assert parse_document(made(SHOWN[shown], STYLES, strict=strict), "a.docx").text == shown


@pytest.mark.parametrize(
    ("name", "data"),
    [
        ("a.html", "<title>No</title><h2>पुल</h2><p>It is\n<b>open</b>."),
        (
            "a.mht",
            "Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n<p>पुल<p>It is op=\nen.",
        ),
        ("a.txt", "पुल\nIt is open."),
        ("a.docx", made(p(run("पुल")) + p(run("It is open.")))),
        ("a.dat", made(p(run("पुल")) + p(run("It is open.")))),
    ],
    ids=lambda value: value if len(value) < 7 else "",
)
def test_a_file_inside_is_read_in_its_place(name, data):
    body = f'{p(run("Before."))}<w:altChunk r:id="{name}"/>{p(run("After."))}'
    document = parse_document(made(body, parts={name: data}), "a.docx")
    assert document.text.split("\n\n") == ["Before.", "पुल", "It is open.", "After."]


def test_rtf_inside_is_refused_by_name():
    with pytest.raises(InputError, match="RTF"):
        parse_document(made('<w:altChunk r:id="a.rtf"/>', parts={"a.rtf": "{\\rtf1 a}"}), "a.docx")


@pytest.mark.parametrize(
    ("block", "count", "cause"),
    [("<w:p/>", 5_000_000, "tags"), (" " * 1000, 101_000, "unpacks")],
    ids=["tags", "bytes"],
)
def test_huge_markup_is_refused_before_it_is_parsed(block, count, cause):
    with pytest.raises(TooLargeError, match=cause):
        parse_document(made("<unclosed>" + block * count), "a.docx")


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
    monkeypatch.setattr("saaransh.files.documents.docx.package.MAX_UNPACKED_DOCUMENT_BYTES", 10_000)
    with zipfile.ZipFile(file := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 10_001)
    with pytest.raises(TooLargeError, match="unpacks to over 10,000"):
        parse_document(file.getvalue(), "a.docx")


def test_too_long_a_text_is_refused_before_the_rest_is_read(monkeypatch):
    monkeypatch.setattr("saaransh.files.documents.docx.body.MAX_TEXT_CHARS", 10)
    with pytest.raises(TooLargeError, match="10 characters"):
        parse_document(made(p(run("It is open.")) + '<w:altChunk r:id="gone"/>'), "a.docx")


def test_a_zipped_chat_is_not_called_a_damaged_word_file():
    with zipfile.ZipFile(file := io.BytesIO(), "w") as archive:
        archive.writestr("_chat.txt", "Hello")
    with pytest.raises(InputError, match="Unpack it"):
        parse_document(file.getvalue(), "Chat.zip")
