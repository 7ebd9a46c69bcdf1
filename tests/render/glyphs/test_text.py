import pygame
import pytest

from vtt.render.glyphs import bidi, text
from vtt.render.glyphs.fonts import font_of

WHITE = (255, 255, 255)


def ink(words):
    return pygame.image.tobytes(text.label(words, 20, WHITE), "RGBA")


def test_each_character_has_a_glyph_of_its_own():
    characters = "−-×→⇒•½…Ж勇者한שع\U0010fffd"
    assert len({ink(character) for character in characters}) == len(characters)


def test_control_characters_are_spaces_and_markup_is_text():
    assert ink("a\0b\nc\ud800d") == ink("a b c d")
    assert text.width("<b>Orc</b>", 20) > 2 * text.width("Orc", 20)


@pytest.mark.parametrize("words", ["", "\u200b", "Ann", "Иван → 勇者"])
def test_labels_are_as_wide_as_measured_and_equally_high(words):
    assert text.label(words, 20, WHITE).size == (text.width(words, 20), text.label("x", 20, WHITE).height)


def test_lines_break_at_spaces_and_newlines():
    room = text.width("one two", 16)
    assert text.wrapped("one two six\n\nten", 16, room) == ["one two", "six", "", "ten"]


@pytest.mark.parametrize("room", [1, 50])
def test_a_word_too_long_for_a_line_is_cut_and_nothing_is_lost(room):
    lines = text.wrapped("勇者" * 9, 16, room)
    assert "".join(lines) == "勇者" * 9
    assert all(text.width(line, 16) <= room or len(line) == 1 for line in lines)


def test_only_what_does_not_fit_is_shortened():
    assert text.shortened("Ann", 16, 100) == "Ann"
    assert text.shortened("Annabel the Bold", 16, text.width("Anna…", 16)) == "Anna…"
    assert text.shortened("Ann", 16, 2) == ""


def test_text_is_drawn_after_pygame_was_shut_down():
    before = text.width("ab", 21)
    pygame.quit()
    assert text.width("abab", 21) > before


def inked(surface):
    return int(pygame.surfarray.array_alpha(surface).sum())


def test_thai_hindi_and_emoji_are_not_boxes():
    characters = "กขकख🐉🔥\U0010fffd"
    assert len({ink(character) for character in characters}) == len(characters)


@pytest.mark.parametrize(("joined", "parts"), [("क्ष", "कष"), ("👩\u200d🚀", "👩🚀")])
def test_what_is_written_as_one_sign_is_drawn_as_one(joined, parts):
    assert text.width(joined, 40) < 0.7 * text.width(parts, 40)


def test_the_dots_under_arabic_letters_are_whole():
    whole = font_of("NotoSansArabic", 20, False, True).render("عليٍ", True, WHITE)
    assert inked(text.label("عليٍ", 20, WHITE)) == inked(whole)


@pytest.mark.parametrize(
    ("typed", "from_the_left"),
    [
        ("אב, גד", "דג ,בא"),
        ("אב 12", "12 בא"),
        ("אב!", "!בא"),
        ("Ann hits אב, גד.", "Ann hits דג ,בא."),
        ("אב (גד) hits 12", ")דג( בא hits 12"),
    ],
)
def test_right_to_left_words_keep_their_order(typed, from_the_left):
    assert "".join(sign for _, sign in bidi.reordered([*zip(bidi.levels(typed), typed, strict=True)])) == from_the_left


def test_the_first_hebrew_word_is_drawn_to_the_right_of_a_comma():
    first, both = text.label("אב", 20, WHITE), text.label("אב, גד", 20, WHITE)
    right = both.subsurface(first.get_rect(right=both.width))
    assert pygame.image.tobytes(right, "RGBA") == pygame.image.tobytes(first, "RGBA")
