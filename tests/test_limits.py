import re
from pathlib import Path

from saaransh import limits


def test_the_manual_states_every_limit():
    page = (Path(__file__).parents[1] / "docs" / "files.md").read_text(encoding="utf-8")
    rows = re.findall(r"\| ([\d,]+)[a-z ]*\| `(MAX_\w+)` \|", page)
    stated = {name: int(number.replace(",", "")) for number, name in rows}
    assert stated == {
        name: value for name, value in vars(limits).items() if name.startswith("MAX_")
    }
