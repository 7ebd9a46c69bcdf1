import numpy as np
import pytest
from PIL import Image

from vtt.files.importers import import_map


def ground(size, square=0, corner=0, tiles=1):
    """Noise, with a dark line round each square and fainter ones between its floor tiles."""
    pixels = np.random.default_rng(1).normal(150, 4, size[::-1])
    for step, shade in ((square / tiles, 15), (square, 15)) if square else ():
        pixels[:, np.arange(corner, size[0], step).astype(int)] -= shade
        pixels[np.arange(corner, size[1], step).astype(int)] -= shade
    return Image.fromarray(pixels.astype(np.uint8))


@pytest.mark.parametrize(
    ("name", "picture", "size", "how"),
    [
        ("a.jpg", ground((900, 600), 56.3, 12), (16, 10), "drawn on it"),
        ("b.png", ground((1440, 1080), 90, tiles=3), (16, 12), "drawn on it"),
        ("Cellar [60x40].png", ground((900, 600)), (60, 40), "its name"),
        ("Cellar 40 x 60.png", ground((900, 600)), (60, 40), "its name"),
        ("Cellar 900x600 [10x10].jpg", ground((900, 600)), (18, 12), "a guess"),
    ],
)
def test_a_pictures_grid_is_read_from_its_lines_or_its_name_or_is_said_to_be_a_guess(
    tmp_path, name, picture, size, how
):
    picture.save(tmp_path / name)
    found = import_map(tmp_path / name)
    assert found.board.size == size
    assert how in found.left_out[0]
