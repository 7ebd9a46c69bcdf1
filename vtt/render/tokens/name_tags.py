"""Where the tokens' names go when they are always shown."""

from collections.abc import Iterator, Sequence

from pygame import Rect, Surface

from vtt.engine.model.view import Token
from vtt.render.cache import coarse
from vtt.render.tokens.token_sprite import name_tag

_ROOMY = 1.6
"""How many times its token's width a name may take, where nobody stands at its side."""


def placed_names(
    tokens: Sequence[tuple[Token, Rect]], others: Sequence[Rect], scale: float
) -> Iterator[tuple[Token, Surface, Rect]]:
    """Each token's name and its place, which is on no other token or name, nor on any of the `others`.

    A name goes under its token, or else over it, or at its side, or on its own chin. With no room it is left out.
    """
    taken = [rect.inflate(-rect.width // 8, -rect.height // 8) for _, rect in tokens] + [*others]
    crowded = []
    for token, rect in tokens:
        px = coarse(min(max(rect.width, scale * 0.6), scale))
        has_neighbour = len(rect.inflate(scale, -rect.height // 2).collidelistall(taken)) > 1
        tag = name_tag(token.name, token.side, px, max(rect.width / scale, 1 if has_neighbour else _ROOMY))
        if place := _claim(taken, tag.get_rect(midtop=rect.midbottom), tag.get_rect(midbottom=rect.midtop)):
            yield token, tag, place
        else:
            crowded.append((token, rect, name_tag(token.name, token.side, px)))
    # These come last, so that none of them takes the usual place of another.
    for token, rect, tag in crowded:
        under, over = tag.get_rect(midtop=rect.midbottom), tag.get_rect(midbottom=rect.midtop)
        place = _claim(taken, under, over, tag.get_rect(midleft=rect.midright), tag.get_rect(midright=rect.midleft))
        chin = tag.get_rect(midbottom=(rect.centerx, rect.bottom - rect.height // 8))
        if not place and len(chin.collidelistall(taken)) == 1:
            taken.append(place := chin)
        if place:
            yield token, tag, place


def _claim(taken: list[Rect], *places: Rect) -> Rect | None:
    """The first of the places that is free, which is then taken."""
    for place in places:
        if place.collidelist(taken) < 0:
            taken.append(place)
            return place
    return None
