import random

import pytest

from saaransh import EmptyTextError, InputError, SaaranshError, TooLargeError
from saaransh.files.documents import DOCUMENT_SUFFIXES, parse_document

pytest.importorskip("trafilatura")


def parsed(text, name):
    document = parse_document(text.encode(), name)
    return document.title, document.text.split("\n\n")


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
