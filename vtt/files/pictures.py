"""Pictures as bytes: checked, named by their content, and fitted to a grid. Bad ones raise ValueError.

Pillow is imported only where it is used, since most games have no picture and it would slow every launch.
"""

import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from hashlib import sha256
from io import BytesIO
from math import ceil, floor, isfinite
from pathlib import Path
from typing import TYPE_CHECKING

from vtt.board.squares import MAX_SIDE
from vtt.files.errors import FileError
from vtt.files.reading import read_bytes

if TYPE_CHECKING:
    from PIL.Image import Image

SUFFIXES = (".png", ".jpg", ".jpeg", ".webp", ".gif", ".avif")
LONGEST = 6144
"""Pixels along the longer side of a picture that is kept; a larger one is scaled down."""
MAX_PIXELS = 450_000_000
MAX_BYTES = 256 * 2**20

_BAND = 256
_PNG = b"\x89PNG\r\n\x1a\n"
_MOST_TEXT = 1000
"""Bytes in one of a PNG's text chunks. Unpacked, a longer one may be more than Pillow will read."""
_PLAIN: set[tuple[bytes, int]] = set()
"""The digests of pictures that needed no change, each with its limit. To decode one again would take up to a second."""


class TooLarge(ValueError):
    """The picture is past a stated limit."""


def suffix_of(data: bytes) -> str | None:
    """None unless the data begins as a PNG, JPEG, WebP, GIF or AVIF does."""
    if data.startswith(_PNG):
        return ".png"
    if data.startswith(b"\xff\xd8\xff"):
        return ".jpg"
    if data.startswith((b"GIF87a", b"GIF89a")):
        return ".gif"
    if data[4:8] == b"ftyp" and (b"avif" in data[8:40] or b"avis" in data[8:40]):
        return ".avif"
    return ".webp" if data.startswith(b"RIFF") and data[8:12] == b"WEBP" else None


def key_of(data: bytes) -> str:
    """A file name that only this content has."""
    return sha256(data).hexdigest()[:24] + _suffix(data)


def size_of(data: bytes) -> tuple[int, int]:
    with _opened(data) as image:
        return image.size


def prepared(data: bytes, longest: int = LONGEST) -> bytes:
    """The same bytes if the picture is a plain one, upright and small enough; otherwise turned and scaled down.

    Of an animation, only the first frame is kept.
    """
    from PIL import ExifTags, ImageOps

    if (known := (sha256(data).digest(), longest)) in _PLAIN:
        return _without_text(data)
    with _opened(data) as image:
        size = _within(image.size, longest)
        shrinks = size != image.size
        image.draft(None, size)
        image.load()
        orientation = _orientation(image)
        unusual = image.format in ("GIF", "AVIF") or image.mode == "CMYK" or getattr(image, "is_animated", False)
        if not (shrinks or orientation > 1 or unusual):
            _PLAIN.add(known)
            return _without_text(data)
        small = _shrunk(image, size)
        small.getexif()[ExifTags.Base.Orientation] = orientation
        return _encoded(ImageOps.exif_transpose(small))


def read_picture(path: Path, longest: int = LONGEST) -> bytes:
    """A file's picture, prepared. Raises FileError."""
    try:
        return prepared(read_bytes(path, MAX_BYTES), longest)
    except ValueError as error:
        raise FileError(path, str(error)) from None


def fitted(data: bytes, origin_px: tuple[float, float], square_px: float) -> tuple[bytes, tuple[int, int]]:
    """A prepared picture cut to a grid that has a corner at `origin_px`, and its size in squares.

    A part square at an edge is padded if more than half of it is there, and cropped if not.
    """
    if not all(map(isfinite, (*origin_px, square_px))) or square_px < 1:
        raise ValueError("a square must be at least one pixel wide")
    width, height = size_of(data)
    left, top = (origin - round(origin / square_px) * square_px for origin in origin_px)
    columns, rows = round((width - left) / square_px), round((height - top) / square_px)
    if not (1 <= columns <= MAX_SIDE and 1 <= rows <= MAX_SIDE):
        raise ValueError(f"that grid has {columns} × {rows} squares; a side must have from 1 to {MAX_SIDE}")
    return framed(data, (left, top, left + columns * square_px, top + rows * square_px)), (columns, rows)


def padded(data: bytes, wider: float, higher: float) -> bytes:
    """A prepared picture on a canvas so many times its size, for a map that ends in part squares."""
    width, height = size_of(data)
    return framed(data, (0, 0, width * wider, height * higher))


def in_grey(data: bytes, longest: int) -> "Image":
    """A prepared picture's brightness, at no more than this size."""
    with _opened(data) as image:
        return _shrunk(image, _within(image.size, longest)).convert("L")


def framed(data: bytes, box: tuple[float, float, float, float]) -> bytes:
    """The part of a prepared picture within (left, top, right, bottom), which may reach past its edges."""
    from PIL.Image import Resampling, Transform

    with _opened(data) as image:
        if tuple(map(round, box)) == (0, 0, *image.size):
            return data
        size = _within((box[2] - box[0], box[3] - box[1]), LONGEST)
        return _encoded(_in_colour(image).transform(size, Transform.EXTENT, box, Resampling.BILINEAR))


def _orientation(image: "Image") -> int:
    """EXIF's number for how the picture must be turned. Metadata that makes no sense leaves it as it is."""
    from PIL.ExifTags import Base

    with suppress(Exception), warnings.catch_warnings(action="ignore"):  # Pillow's parser raises errors of any kind.
        if 1 < (number := int(image.getexif().get(Base.Orientation, 1))) <= 8:
            return number
    return 1


def _without_text(data: bytes) -> bytes:
    """A PNG without its long texts, such as a paint program's history in XMP. Anything else as it is."""
    if not data.startswith(_PNG):
        return data
    kept, start, at = [], 0, len(_PNG)
    while length_and_kind := data[at : at + 8]:
        length, kind = int.from_bytes(length_and_kind[:4]), length_and_kind[4:]
        if not kind.isalpha():
            break
        if kind in (b"tEXt", b"zTXt", b"iTXt") and length > _MOST_TEXT:
            kept.append(data[start:at])
            start = at + length + 12
        at += length + 12
    return b"".join([*kept, data[start:]])


def _suffix(data: bytes) -> str:
    if suffix := suffix_of(data):
        return suffix
    raise ValueError("it is not a PNG, JPEG, WebP, GIF or AVIF picture")


@contextmanager
def _opened(data: bytes) -> Iterator["Image"]:
    import PIL.Image

    _suffix(data)
    if len(data) > MAX_BYTES:
        raise TooLarge(f"the picture is larger than the limit of {MAX_BYTES >> 20} MB")
    # Pillow's own limit would refuse real exports; ours is checked below, before any pixel is decoded.
    PIL.Image.MAX_IMAGE_PIXELS = None
    try:
        with PIL.Image.open(BytesIO(_without_text(data)), formats=("PNG", "JPEG", "WEBP", "GIF", "AVIF")) as image:
            if image.width * image.height > MAX_PIXELS:
                raise TooLarge(f"the picture has {image.width} × {image.height} pixels; the limit is {MAX_PIXELS:,}")
            yield image
    except TooLarge:
        raise
    except MemoryError as error:
        raise TooLarge("the picture is too large for this computer's memory") from error
    except (OSError, SyntaxError, EOFError, ValueError) as error:
        raise ValueError("the picture is damaged or cut off") from error


def _within(size: tuple[float, float], longest: int) -> tuple[int, int]:
    scale = min(1, longest / max(size))
    return max(1, round(size[0] * scale)), max(1, round(size[1] * scale))


def _in_colour(image: "Image") -> "Image":
    if image.mode == "I;16":
        image = image.point(lambda shade: shade / 256)
    return image.convert("RGBA" if image.has_transparency_data else "RGB")


def _shrunk(image: "Image", size: tuple[int, int]) -> "Image":
    """Works band by band, because a second copy of a 20,000 px export would not fit in memory."""
    from PIL.Image import Resampling, new

    small, scale = new("RGBA" if image.has_transparency_data else "RGB", size), image.height / size[1]
    for row in range(0, size[1], _BAND):
        rows = min(_BAND, size[1] - row)
        top, bottom = row * scale, min((row + rows) * scale, image.height)
        band = _in_colour(image.crop((0, floor(top), image.width, ceil(bottom))))
        box = 0, top - floor(top), image.width, bottom - floor(top)
        small.paste(band.resize((size[0], rows), Resampling.BOX, box), (0, row))
    return small


def _encoded(image: "Image") -> bytes:
    out = BytesIO()
    if image.mode == "RGBA" and image.getchannel("A").getextrema() != (255, 255):
        image.save(out, "WEBP", quality=90, method=0)
    else:
        image.convert("RGB").save(out, "JPEG", quality=92, subsampling=0)
    return out.getvalue()
