"""Symbols and equations, as one would type them on a line."""

import re
from xml.etree.ElementTree import Element

from saaransh.files.documents.docx.package import M, W
from saaransh.files.documents.superscripts import raised

_PRIVATE = 0xF000  # Word adds this to the codes of a font of symbols
# Adobe's Symbol encoding, from 0x20 and from 0xA0, without the pieces of tall brackets.
_SYMBOL = dict(
    enumerate(
        " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_"
        "‾αβχδεφγηιϕκλµνοπθρστυϖωξψζ{|}∼",
        0x20,
    )
) | dict(
    enumerate(
        "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…⏐⎯↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇®©™∏√⋅¬∧∨⇔⇐⇑⇒⇓◊⟨®©™∑",
        0xA0,
    )
)
_WINGDINGS = {0xDF: "←", 0xE0: "→", 0xE8: "→", 0xFB: "✗", 0xFC: "✓", 0xFD: "☒", 0xFE: "☑"}
_FONTS = {"symbol": _SYMBOL, "wingdings": _WINGDINGS}
_ONE_TERM = re.compile(r"√?[\w.]*|\([^()]*\)")


def as_shown(text: str, font: str) -> str:
    """Icons that have no letter are left out."""
    signs = _FONTS.get(font.lower())
    if signs is None:
        return text
    codes = (
        ord(sign) - _PRIVATE if ord(sign) >> 8 == _PRIVATE >> 8 else ord(sign) for sign in text
    )
    return "".join(
        signs.get(code, chr(code) if code > 0xFF or code == 0x20 else "") for code in codes
    )


def symbol(element: Element) -> str:
    code, font = int(element.get(f"{W}char", "20"), 16), element.get(f"{W}font", "")
    if font.lower() in _FONTS:
        return as_shown(chr(code), font)
    return chr(code) if code < _PRIVATE else ""


def equation(element: Element) -> str:
    def part(tag: str) -> str:
        return "".join(map(equation, element.findall(M + tag)))

    def setting(tag: str, usual: str) -> str:
        found = element.find(f"*/{M}{tag}")
        return usual if found is None else found.get(f"{M}val", "")

    match element.tag.removeprefix(M):
        case "t":
            return element.text or ""
        case "f":
            return f"{_term(part('num'))}/{_term(part('den'))}"
        case "sSup" | "sSub" | "sSubSup":
            return part("e") + _scripts(part("sub"), part("sup"))
        case "nary":
            return f"{setting('chr', '∫')}{_scripts(part('sub'), part('sup'))} {part('e')}"
        case "rad":
            return f"{raised(part('deg'))}√{_term(part('e'))}"
        case "d":
            inside = setting("sepChr", "|").join(map(equation, element.findall(f"{M}e")))
            return setting("begChr", "(") + inside + setting("endChr", ")")
        case "func" | "limLow" | "limUpp" | "m" | "mr" | "eqArr" | "oMathPara":
            return " ".join(filter(None, map(equation, element)))
    return "" if element.tag == f"{W}del" else "".join(map(equation, element))


def _term(text: str) -> str:
    return text if _ONE_TERM.fullmatch(text) else f"({text})"


def _scripts(below: str, above: str) -> str:
    power = raised(above) if raised(above) != above else above and f"^{_term(above)}"
    return (below and f"_{_term(below)}") + power
