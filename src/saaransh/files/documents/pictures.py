"""Pictures of pages: PNG, JPEG, WebP, and TIFF with any number of pages."""

import io
import warnings
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np
from PIL import Image, ImageOps

from saaransh.errors import InputError, SaaranshError
from saaransh.files.documents.document import Document
from saaransh.files.documents.faults import accounted_for
from saaransh.files.documents.layout import from_pages
from saaransh.files.documents.ocr import read_pictures
from saaransh.files.documents.ocr.cleaning import check_pixels
from saaransh.files.documents.source import Source

# Pillow reads many more, some by running other programs.
_KINDS = ("PNG", "JPEG", "TIFF", "WEBP", "GIF", "BMP")


def read_picture(source: Source) -> Document:
    with _opened(source.data, source.name) as picture:
        count = getattr(picture, "n_frames", 1) if picture.format == "TIFF" else 1
    readings = read_pictures(
        source,
        lambda number: in_grey(source.data, source.name, number - 1),
        range(1, count + 1),
    )
    read = [number for number, reading in readings.items() if reading.page.lines]
    faults = {number: reading.fault for number, reading in readings.items() if reading.fault}
    document = from_pages((reading.page for reading in readings.values()), source.name)
    return accounted_for(document, read, read, faults)


def in_grey(data: bytes, name: str, frame: int = 0) -> Image.Image:
    """As a viewer shows it: turned as the camera noted, and with white behind it."""
    with _opened(data, name) as picture:
        picture.seek(frame)
        check_pixels(picture.size, name)
        picture.draft("L", picture.size)
        across, down = picture.info.get("dpi") or (0, 0)
        shown = ImageOps.exif_transpose(picture)
        if shown.mode.startswith("I"):  # 16 bits, which `convert` would clip
            shown = Image.fromarray((np.asarray(shown) >> 8).astype(np.uint8))
        if shown.has_transparency_data:
            white = Image.new("RGBA", shown.size, "white")
            shown = Image.alpha_composite(white, shown.convert("RGBA"))
        if 1.5 * down < across < 2.5 * down:  # a fax has half as many rows
            shown = shown.resize((shown.width, 2 * shown.height))
        return shown.convert("L")


@contextmanager
def _opened(data: bytes, name: str) -> Iterator[Image.Image]:
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # of odd metadata, and of sizes that we check
            Image.open(io.BytesIO(data), formats=_KINDS) as picture,
        ):
            yield picture
    except SaaranshError:
        raise
    except Image.DecompressionBombError:
        check_pixels((2 * int(Image.MAX_IMAGE_PIXELS or 0), 1), name)
        raise
    except Exception as error:  # Pillow's decoders have no common type
        raise InputError(
            f"{name} is damaged, cut off or not a picture. Save it again as PNG or JPEG."
        ) from error
