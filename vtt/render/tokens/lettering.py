"""The few letters of a name that fit on a token."""

from vtt.render.glyphs.fonts import is_attached


def suffix(name: str) -> str:
    """The 2 of Goblin 2, or the B of Goblin B."""
    stem, _, last = name.rpartition(" ")
    return last if stem and ((last.isdecimal() and len(last) <= 3) or (last.isupper() and len(last) <= 2)) else ""


def short_forms(name: str, *, is_hero: bool) -> list[str]:
    """The name in ever fewer whole words: Goblin Archer B, Archer B, Archer. A hero goes by its first name."""
    number = suffix(name)
    words = name.removesuffix(number).split() or [name]
    has_epithet = any(word.islower() for word in words[1:]) and not words[0].endswith(("'s", "’s"))
    has_title = len(words[0]) <= 3
    word = words[0] if has_epithet or (is_hero and not has_title) else words[-1]
    return [*dict.fromkeys((name, f"{word} {number}".strip(), word))]


def initials(name: str) -> str:
    words = [letters for word in name.split() if (letters := _letters(word))] or [[name.strip()[:2] or "?"]]
    if len(words) == 1:
        return "".join(words[0][:2]).capitalize()
    last = "".join(words[-1])
    return words[0][0].upper() + (last[:3] if last.isdecimal() else words[-1][0].upper())


def _letters(word: str) -> list[str]:
    """Its letters and digits, each with its accents and vowel signs."""
    letters: list[str] = []
    for character in word:
        if character.isalnum():
            letters.append(character)
        elif letters and is_attached(character):
            letters[-1] += character
    return letters
