"""How text looks, from its own settings and from the styles that it inherits."""

import re
from typing import NamedTuple
from xml.etree.ElementTree import Element

from saaransh.files.documents.docx.package import W

_OFF = ("0", "false", "off")
_LONGEST_CHAIN = 20  # of styles based on one another, which a damaged file may close in a ring


class Look(NamedTuple):
    style: str = ""  # its name in lower case, which is English in every edition of Word
    font: str = ""
    hidden: bool = False
    raised: bool = False
    level: int = 0  # of a heading


class Styles:
    def __init__(self, sheet: Element) -> None:
        self._styles = {style.get(f"{W}styleId"): style for style in sheet.iter(f"{W}style")}
        self._looks: dict[tuple[str | None, Look], Look] = {}
        self._plain = _with_type(Look(), sheet.find(f"{W}docDefaults/{W}rPrDefault/{W}rPr"))
        for style in sheet.iterfind(f"{W}style[@{W}type='paragraph']"):
            if style.get(f"{W}default", "0") not in _OFF:
                self._styles[None] = style

    def of_paragraph(self, paragraph: Element) -> Look:
        settings = paragraph.find(f"{W}pPr")
        return _with_level(self._styled(_value(settings, "pStyle"), self._plain), settings)

    def of_run(self, run: Element, paragraph: Look) -> Look:
        settings = run.find(f"{W}rPr")
        style = _value(settings, "rStyle")
        return _with_type(self._styled(style, paragraph) if style else paragraph, settings)

    def _styled(self, key: str | None, base: Look) -> Look:
        if (key, base) not in self._looks:
            chain, look, at = list[Element](), base, key
            while at in self._styles and len(chain) < _LONGEST_CHAIN:
                chain.append(self._styles[at])
                at = _value(chain[-1], "basedOn") or ""
            for style in reversed(chain):
                name = (_value(style, "name") or "").lower()
                heading = re.fullmatch(r"heading (\d)", name)
                look = look._replace(style=name, level=int(heading[1]) if heading else look.level)
                look = _with_level(_with_type(look, style.find(f"{W}rPr")), style.find(f"{W}pPr"))
            self._looks[key, base] = look
        return self._looks[key, base]


def _value(parent: Element | None, tag: str) -> str | None:
    found = None if parent is None else parent.find(W + tag)
    return None if found is None else found.get(f"{W}val", "")


def _with_type(look: Look, settings: Element | None) -> Look:
    for setting in () if settings is None else settings:
        if setting.tag == f"{W}rFonts":
            look = look._replace(font=setting.get(f"{W}ascii") or look.font)
        elif setting.tag == f"{W}vanish":
            look = look._replace(hidden=setting.get(f"{W}val") not in _OFF)
        elif setting.tag == f"{W}vertAlign":
            look = look._replace(raised=setting.get(f"{W}val") == "superscript")
    return look


def _with_level(look: Look, settings: Element | None) -> Look:
    """Outline levels count from 0, and 9 is body text."""
    level = _value(settings, "outlineLvl") or ""
    return look._replace(level=(int(level) + 1) % 10) if level.isdecimal() else look
