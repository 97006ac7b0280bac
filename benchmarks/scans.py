"""Made-up scans of given text, for the tests and benchmarks of OCR. They need the Noto fonts."""

import io
import shutil
import subprocess
from functools import cache
from itertools import groupby

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont, features

DPI = 200
FONTS = {
    "bn": "Noto Serif Bengali",
    "en": "Noto Serif",
    "gu": "Noto Serif Gujarati",
    "hi": "Noto Serif Devanagari",
    "kn": "Noto Sans Kannada",
    "ml": "Noto Sans Malayalam",
    "mr": "Noto Sans Devanagari",
    "ne": "Noto Sans Devanagari",
    "or": "Noto Sans Oriya",
    "pa": "Noto Sans Gurmukhi",
    "ta": "Noto Serif Tamil",
    "te": "Noto Sans Telugu",
    "ur": "Noto Naskh Arabic",
}


def font(family, points):
    command = ["fc-match", "--format=%{file}", f"{family}:style=Regular"]
    path = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    return ImageFont.truetype(path, points * DPI / 72)


def typeset(paragraphs, lang, family=None, inches=(8.27, 11.69), points=12):
    """A page with as many of the paragraphs as fit, and their text."""
    own, latin = font(family or FONTS[lang], points), font("Noto Serif", points)
    page = Image.new("L", [round(side * DPI) for side in inches], "white")
    margin, pitch = page.width // 10, own.size * (2.4 if "Nastaliq" in own.getname()[0] else 1.7)
    draw, y, shown = ImageDraw.Draw(page), margin + own.size, []
    for paragraph in paragraphs:
        lines = _wrapped(paragraph.split(), own, latin, page.width - 2 * margin)
        if y + (len(lines) - 1) * pitch > page.height - margin:
            break
        for line in lines:
            x = margin
            for run, face in (
                each for word in line for each in [*_runs(word, own, latin), (" ", latin)]
            ):
                width = face.getlength(run)
                left = page.width - x - width if lang == "ur" else x
                draw.text((left, y), run, font=face, anchor="ls")
                x += width
            y += pitch
        y += pitch * 0.6
        shown.append(paragraph)
    return page, "\n\n".join(shown)


def _runs(word, own, latin):
    """The Indic fonts have no Latin letters, and Pillow falls back on no other font."""
    runs = groupby(word, lambda letter: letter in _letters(own.path))
    return [("".join(letters), own if has else latin) for has, letters in runs]


@cache
def _letters(path):
    command = ["fc-query", "--format=%{charset}", path]
    spans = subprocess.run(command, capture_output=True, text=True, check=True).stdout.split()
    ends = ([int(end, 16) for end in span.split("-")] for span in spans)
    return {chr(code) for span in ends for code in range(span[0], span[-1] + 1)}


def _wrapped(words, own, latin, width):
    lines, used = [[]], 0
    for word in words:
        length = sum(face.getlength(run) for run, face in _runs(word, own, latin))
        if lines[-1] and used + length > width:
            lines.append([])
            used = 0
        lines[-1].append(word)
        used += length + latin.getlength(" ")
    return lines


def scanned(page, degrees=1.0, seed=0):
    """The page slightly turned and blurred, on grey and grainy paper."""
    turned = page.rotate(degrees, Image.Resampling.BICUBIC, fillcolor="white")
    grey = 25 + 0.84 * np.asarray(turned.filter(ImageFilter.GaussianBlur(0.6)))
    grain = np.random.default_rng(seed).normal(0, 5, grey.shape)
    return Image.fromarray((grey + grain).clip(0, 255).astype(np.uint8))


def saved(pages, kind="PDF"):
    more = {"save_all": True, "append_images": pages[1:]} if pages[1:] else {}
    pages[0].save(file := io.BytesIO(), kind, dpi=(DPI, DPI), **more)
    return file.getvalue()


def can_typeset():
    if not (shutil.which("fc-list") and features.check("raqm")):
        return False
    listed = subprocess.run(["fc-list"], capture_output=True, text=True, check=True).stdout
    return all(family in listed for family in FONTS.values())
