import struct
import zlib
from io import BytesIO

import pytest
from PIL import Image

from vtt.files.pictures import fitted, key_of, prepared, size_of


def encoded(image, kind="PNG", **options):
    out = BytesIO()
    image.save(out, kind, **options)
    return out.getvalue()


def marked(size, box):
    image = Image.new("RGB", size, "white")
    image.paste("black", box)
    return image


def dark_box(data):
    return Image.open(BytesIO(data)).convert("L").point(lambda shade: 255 * (shade < 128)).getbbox()


@pytest.mark.parametrize(("kind", "suffix"), [("PNG", ".png"), ("JPEG", ".jpg"), ("WEBP", ".webp")])
def test_a_whole_picture_is_kept_as_it_is_and_a_cut_off_one_refused(kind, suffix):
    data = encoded(Image.radial_gradient("L"), kind)
    assert prepared(data) == data
    assert key_of(data).endswith(suffix)
    assert key_of(data) != key_of(data + b"\0")
    with pytest.raises(ValueError, match="cut off"):
        prepared(data[: len(data) // 2])


def test_another_kind_is_refused():
    with pytest.raises(ValueError, match="not a PNG, JPEG, WebP, GIF or AVIF"):
        prepared(encoded(Image.new("L", (4, 4)), "BMP"))


def test_a_picture_past_the_limit_is_refused_from_its_header():
    data = encoded(Image.new("L", (1, 1)))
    header = b"IHDR" + struct.pack(">II", 30_000, 30_000) + data[24:29]
    with pytest.raises(ValueError, match=r"30000 × 30000 pixels; the limit"):
        prepared(data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:])


def test_a_20000_px_picture_is_scaled_down_without_drift():
    data = prepared(encoded(marked((100, 20_000), (0, 15_000, 50, 19_000)), compress_level=1), 2000)
    assert (size_of(data), dark_box(data)) == ((10, 2000), (0, 1500, 5, 1900))


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_once(kind):
    exif = Image.Exif()
    exif[0x0112] = 6
    data = prepared(encoded(marked((64, 32), (0, 0, 16, 16)), kind, exif=exif))
    assert (size_of(data), dark_box(data)) == ((32, 64), (16, 0, 32, 16))
    assert prepared(data) == data


@pytest.mark.parametrize(("mode", "colour", "shade"), [("I;16", 32768, 128), ("L", 128, 128), ("1", 1, 255)])
def test_shades_survive_scaling(mode, colour, shade):
    data = prepared(encoded(Image.new(mode, (40, 40), colour)), 20)
    assert Image.open(BytesIO(data)).getpixel((5, 5)) == (shade,) * 3


def test_transparency_survives_scaling():
    data = prepared(encoded(Image.new("RGBA", (40, 40))), 20)
    assert Image.open(BytesIO(data)).getpixel((5, 5))[3] == 0


def test_59_squares_on_4096_px_do_not_drift():
    data = encoded(Image.new("L", (4096, 139)))
    assert fitted(data, (4096 / 59 * 7, 0), 4096 / 59) == (data, (59, 2))


def test_part_squares_are_cropped_or_padded():
    data = encoded(marked((110, 75), (25, 15, 45, 35)).point(lambda shade: 255 - shade))
    picture, squares = fitted(data, (25, 15), 20)
    assert (squares, size_of(picture)) == ((5, 4), (100, 80))
    assert Image.open(BytesIO(picture)).convert("L").point(lambda shade: shade > 128).getbbox() == (20, 20, 40, 40)


@pytest.mark.parametrize("square_px", [0, float("nan"), 1, 9000])
def test_an_impossible_grid_is_refused(square_px):
    with pytest.raises(ValueError, match="square"):
        fitted(encoded(Image.new("L", (2000, 10))), (0, 0), square_px)
