from io import BytesIO

import pytest
from PIL import Image
from PIL.PngImagePlugin import PngInfo
from pygame import Color

from vtt.files.pictures import prepared
from vtt.render.picture_cache import decoded, headshot

RED, BLUE = Image.new("RGB", (8, 8), "red"), Image.new("RGB", (8, 8), "blue")
LONG_XMP = PngInfo()
LONG_XMP.add_itxt("XML:com.adobe.xmp", "<rdf:li/>" * 300_000, zip=True)
ANIMATED = {"save_all": True, "append_images": [BLUE]}


def file(image, kind="PNG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def is_red(surface):
    red, _, blue, _ = surface.get_at((4, 4))
    return red > 200 and blue < 50


@pytest.mark.parametrize(
    ("kind", "options"),
    [
        *((kind, ANIMATED) for kind in ("WEBP", "GIF", "AVIF", "PNG")),
        *((kind, {"exif": b"Exif\0\0nonsense"}) for kind in ("WEBP", "JPEG", "PNG")),
        ("PNG", {"pnginfo": LONG_XMP}),
        ("WEBP", {"xmp": b"\xff<" * 600_000}),
    ],
)
def test_a_picture_is_drawn_by_its_first_frame_whatever_its_metadata(kind, options):
    assert is_red(decoded(prepared(file(RED, kind, **options))))


def test_an_animation_that_a_save_already_holds_is_drawn():
    assert is_red(decoded(file(RED, "WEBP", **ANIMATED)))


@pytest.mark.parametrize("shown", [decoded, headshot])
@pytest.mark.parametrize(("ink", "on_paper"), [("black", True), ("white", False)])
def test_dark_ink_on_nothing_gets_a_pale_ground(shown, ink, on_paper):
    drawing = Image.new("RGBA", (8, 8))
    drawing.paste(ink, (0, 0, 2, 8))
    picture = shown(file(drawing))
    assert picture.get_at((0, 0)) == Color(ink)
    assert (min(picture.get_at((6, 6))) > 200) == on_paper


def test_a_tall_portrait_keeps_its_head():
    tall = BLUE.resize((8, 32))
    tall.paste(RED)
    assert is_red(headshot(file(tall)))
