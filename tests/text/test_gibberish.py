import pytest

import saaransh
from saaransh.files.documents import parse_document
from saaransh.files.tables import Table
from saaransh.text.gibberish import GARBLED, KEYSTROKES, gibberish_cause

KRUTI_DEV = "ftys esa u;k Ldwy lkseokj dks [kqy x;kA"


@pytest.mark.parametrize(
    "text",
    [
        KRUTI_DEV,
        f"{KRUTI_DEV} " * 500,
        "Avgvi †mvbvi evsjv Avwg †Zvgvq fvjevwm",
        "jkpo;ehL muR Gjpa gs;spia jpwe;jJ. khzth;fs; te;jdh;",
        "pMjwb srkwr ny nvW skUl KoilHAw hY",
        "PÀ£ÀßqÀ £ÁqÀÄ ¸ÀÄAzÀgÀ",
        "g]kfn ;/sf/n] gofF ljBfno vf]n]sf] 5 .",
    ],
    ids=lambda text: text[:12],
)
def test_the_keystrokes_of_legacy_fonts(text):
    assert gibberish_cause(text) == KEYSTROKES


@pytest.mark.parametrize(
    "text",
    [
        "",
        "kal mai ghr nhi aa skta kyuki bht kaam h, tm btao kb milna h",
        "NaCl KCl MgO CaO are salts",
        "mRNA pH iPhone eBay sales up",
        "Árvíztűrő tükörfúrógép",
        "var adSlot=getSlot(id);if(adSlot){adSlot.showNow();}",
        f"The old files spell the first line of the notice as {KRUTI_DEV} and need a converter.",
    ],
)
def test_odd_text_that_can_be_read_passes(text):
    assert gibberish_cause(text) is None


def test_the_wrong_encoding_in_every_script(samples):
    for lang, (title, text) in samples.items():
        for each in (title, text):
            assert gibberish_cause(each) is None
            if lang != "en":
                assert gibberish_cause(each.encode().decode("cp1252", "replace")) == GARBLED


@pytest.mark.parametrize(("text", "cause"), [(KRUTI_DEV, "legacy font"), ("à¤¨", "wrong encoding")])
def test_it_is_refused_at_every_door(tmp_path, text, cause):
    for function in (
        saaransh.summarize,
        saaransh.keywords,
        saaransh.split_sentences,
        lambda text: saaransh.summarize_documents(["Owls hunt.", text]),
        lambda text: parse_document(text.encode(), "a.txt"),
    ):
        with pytest.raises(saaransh.InputError, match=cause):
            function(text)
    good, bad = saaransh.summarize_many(["Owls hunt.", text])
    assert (good.error, bad.text) == (None, "") and cause in bad.error
    (tmp_path / "t.csv").write_text(f"text\nOwls hunt.\n{text}\n", encoding="utf-8")
    good, bad = Table(tmp_path / "t.csv")
    assert (good.error, bad.text) == (None, "") and cause in bad.error
