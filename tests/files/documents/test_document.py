import io
import random

import pytest

from saaransh.files.documents import parse_document
from saaransh.files.documents.document import PARAGRAPH, Piece, from_paragraphs


def test_a_place_has_the_last_page_heading_and_time():
    pieces = [
        Piece("Lake", 1, page=1),
        Piece("It  filled", page=1, time=0.0),
        Piece("in May.", page=3, time=2.5, joint=" "),
        Piece("The\nbirds", 2, page=3),
        "They came.",
    ]
    document = from_paragraphs(pieces, "Lake", "a")
    assert document.text == "It filled in May.\n\nThe birds\n\nThey came."
    places = [document.place(document.text.index(word)) for word in ("It", "in May", "The", "They")]
    assert places == [(1, None, 0.0), (3, None, 2.5), (3, "The birds", 2.5), (3, "The birds", 2.5)]
    assert parse_document(b"Plain words.", "a.txt").place(3) == (None, None, None)


def test_offsets_survive_the_tidying_of_any_pieces():
    rng = random.Random(0)
    for _ in range(200):
        pieces = [
            Piece(
                "".join(rng.choices([" ", "\n", "\n\n", "\xad", f"<{page}>"], k=4)),
                rng.choice([0, 0, 2]),
                page,
                joint=rng.choice([PARAGRAPH, " ", ""]),
            )
            for page in range(1, 7)
        ]
        document = from_paragraphs(pieces, None, "a")
        assert document.text == document.text.strip()
        assert all(document.text[each.start : each.end] == each.text for each in document.headings)
        for at, letter in enumerate(document.text):
            assert not letter.isdigit() or document.place(at).page == int(letter)


@pytest.mark.parametrize("suffix", ["md", "html", "docx"])
def test_headings_keep_their_levels(suffix, samples):
    pytest.importorskip("trafilatura")
    first, second = samples["en"][1].split("\n\n")[:2]
    blocks = [(1, "Lake"), (2, "The work"), (0, first), (3, "Its cost"), (0, second)]
    if suffix == "md":
        data = "\n\n".join(f"{'#' * level} {text}" for level, text in blocks).encode()
    elif suffix == "html":
        tagged = ((f"h{level}" if level else "p", text) for level, text in blocks)
        data = b"<article>" + "".join(f"<{tag}>{text}</{tag}>" for tag, text in tagged).encode()
    else:
        word = pytest.importorskip("docx").Document()
        for level, text in blocks:
            word.add_paragraph(text, f"Heading {level}" if level else None)
        word.save(file := io.BytesIO())
        data = file.getvalue()
    document = parse_document(data, f"a.{suffix}")
    assert [each[1:] for each in document.headings] == [("The work", 2), ("Its cost", 3)]
    assert document.place(document.text.index(second)).section == "Its cost"
