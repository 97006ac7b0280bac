import pytest

pytest.importorskip("PIL")

import scans

from saaransh.files.documents.ocr.tesseract import installed_packs

TEXT = "गाँव में नया पुल बन गया है और किसान अब जल्दी बाज़ार पहुँचते हैं।"


@pytest.mark.skipif(
    "hin" not in installed_packs() or not scans.can_typeset(), reason="needs Tesseract and fonts"
)
@pytest.mark.parametrize("route", ["read-file", "summarize-file"])
def test_a_scan_is_read_and_the_reply_says_so(route, client):
    scan = scans.saved([scans.typeset([TEXT], "hi", inches=(7, 2))[0]], "PNG")
    reply = client.post(
        f"/api/{route}", files={"file": ("a.png", scan)}, data={"lang": "hi"}
    ).json()
    assert reply["text"].startswith("गाँव में नया पुल")
    assert reply["notes"] == ["Read page 1 of a.png by OCR, which can misread words."]
