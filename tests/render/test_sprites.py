from functools import partial
from random import Random

import pygame
import pytest

from vtt.render.cache import SurfaceCache
from vtt.render.effects.dice_sprites import die
from vtt.render.glyphs import icons
from vtt.render.terrain import props
from vtt.render.vector import drawn


def ink(surface):
    return pygame.image.tobytes(surface, "RGBA")


def test_an_icon_has_its_size_and_colour():
    square = icons.icon("square", 30, (10, 200, 30))
    assert (square.size, square.get_at((15, 15)), square.get_at((0, 0)).a) == ((30, 30), (10, 200, 30, 255), 0)


@pytest.mark.parametrize("name", ["", "no-such-icon", "勇者\ud800"])
def test_an_unknown_icon_is_a_question_mark(name):
    assert not icons.exists(name)
    assert ink(icons.icon(name, 24, (9, 9, 9))) == ink(icons.icon("help-circle-outline", 24, (9, 9, 9)))


def test_every_die_and_face_looks_different():
    rolls = [(sides, face) for sides in (4, 6, 7, 8, 10, 12, 20) for face in range(1, sides + 1)]
    rolls += [(100, 100), (0, -1), (0, 0), (0, 1)]
    assert len({ink(die(sides, face, 48, "plain")) for sides, face in rolls}) == len(rolls)


def test_a_full_shelf_drops_what_was_used_longest_ago():
    shelf = SurfaceCache(100_000)
    for key in "abac":
        if shelf.get(key) is None:
            shelf.put(key, pygame.Surface((100, 100)))
    assert [key for key in "abc" if shelf.get(key)] == ["a", "c"]


@pytest.mark.parametrize("art", [partial(props.trap, False, True), partial(props.start, False)])
def test_dashed_art_is_the_same_whatever_was_in_memory(art):
    pictures = set()
    for size in range(500, 30_000, 1500):
        clutter = [Random(size).randbytes(size + 700 * n) for n in range(30)]
        del clutter
        pictures.add(pygame.image.tobytes(drawn(art(), 120), "RGBA"))
    assert len(pictures) == 1
