import io
import random

import pytest

from saaransh import InputError, OptionError
from saaransh.files import decoding
from saaransh.files.decoding import decode, open_text

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-32"]


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_snippet_of_any_length_is_read_exactly(samples, encoding):
    rng = random.Random(1)
    texts = [text for _, text in samples.values()] + ["“Café” costs £5 … it’s 5° 🙂 " * 9]
    for _ in range(400):
        text = rng.choice(texts)
        start = rng.randrange(len(text))
        snippet = text[start : start + rng.choice([0, 1, 2, 3, 8, 60, 900])]
        assert decode(snippet.encode(encoding)) == snippet


def test_every_single_character_in_utf8_is_read_exactly():
    for point in [*range(0x20, 0x1000), *range(0x2000, 0x2100), 0x1F642]:
        assert decode(chr(point).encode()) == chr(point)


def test_windows_english_is_read_and_the_option_overrules():
    assert decode("It’s “fine” at the café.".encode("cp1252")) == "It’s “fine” at the café."
    assert decode("آج بارش".encode("cp1256"), encoding="cp1256") == "آج بارش"
    assert decode("नदी".encode("utf-8-sig"), encoding="UTF8") == "नदी"


@pytest.mark.parametrize("encoding", ["klingon", "hex", ""])
def test_an_unknown_encoding_is_refused(encoding):
    with pytest.raises(OptionError, match="Unknown encoding"):
        decode(b"text", encoding=encoding)


@pytest.mark.parametrize(
    "data",
    [
        random.Random(2).randbytes(500),
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"\0\1\2\3",
        "no byte order mark".encode("utf-16-le"),
        "बच्चे".encode() + b"\xff",
    ],
)
def test_what_is_not_text_is_refused(data):
    with pytest.raises(InputError, match=r"a\.txt is not readable text.*--encoding"):
        decode(data, "a.txt")


def test_lost_letters_are_refused_in_every_script(samples):
    for lang, (_, text) in samples.items():
        if lang != "en":
            with pytest.raises(InputError, match=r"\?\?\?\?"):
                decode(text.encode("cp1252", "replace"))
    with pytest.raises(InputError):
        decode(samples["ur"][1].encode("cp1256", "ignore"))


@pytest.mark.parametrize(
    "text", ["What??? Really??? No???", "It cost ?500, he said ? twice ?? and it???s gone."]
)
def test_stray_question_marks_pass(text):
    assert decode(text.encode()) == text


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_stream_is_read_right_wherever_its_sample_ends(monkeypatch, encoding):
    text = "id,text\n1,café “नदी” 🙂🙂 آج ગામ é\n" * 5
    for size in range(32, 120, 4):
        monkeypatch.setattr(decoding, "_STREAM_SAMPLE_BYTES", size)
        with open_text(io.BytesIO(text.encode(encoding)), "a") as stream:
            assert stream.read() == text


def test_damaged_utf8_does_not_pass_for_cp1252():
    with pytest.raises(InputError, match="damaged"):
        decode("She didn’t go. He didn’t".encode()[:-2])
