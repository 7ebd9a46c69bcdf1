"""How a draft looks: its view for the renderer, and the samples that the panels show."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import lru_cache
from typing import Generic, TypeVar

from pygame import FRect, Rect, Surface

from vtt.board.board import Board
from vtt.board.darkness import hazard_lights, lit_by
from vtt.board.terrain import Terrain
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Invalid, Toml, validated
from vtt.engine.model.state import ALLEGIANCES
from vtt.engine.model.view import Allegiance, Audience, Loot, Token, View
from vtt.engine.ruleset import Rules, plain_token
from vtt.files.maps.draft import Draft, square_in
from vtt.render.camera import Camera
from vtt.render.overlay import Overlay
from vtt.render.still import still
from vtt.ui.thumbnail import everywhere, lit_view
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.viewport import Viewport

T = TypeVar("T")
_FAULTY = "alert"


@lru_cache(maxsize=64)
def swatch(terrain: Terrain, px: int) -> Surface:
    """A picture of one square of a terrain."""
    around = terrain if terrain in (Terrain.SHALLOW, Terrain.DEEP, Terrain.NOTHING, Terrain.WALL) else Terrain.FLOOR
    board = Board(grid=(around * 3, around + terrain + around, around * 3))
    return still(lit_view(board), {}, px).subsurface(Rect(px, px, px, px))


def token_of(rules: Rules, library: Library, table: Toml) -> Token:
    """The token for a creature's table. A creature with a problem wears a warning sign."""
    try:
        creature = validated(rules.creature, dict(table), library)
    except Invalid:
        side: Allegiance = next((side for side in ALLEGIANCES if side == table.get("side")), "foes")
        return Token(name=str(table.get("name")), side=side, at=square_in(table) or (0, 0), emblem=_FAULTY)
    health = creature.health if creature.health < 1 else None
    return replace(plain_token(creature), health=health, secret=creature.hidden)


def loot_of(rules: Rules, library: Library, table: Toml) -> Loot:
    try:
        item = validated(rules.item, dict(table), library)
    except Invalid:
        return Loot(square_in(table) or (0, 0), str(table.get("name")), _FAULTY)
    return Loot(item.at or (0, 0), item.name, item.icon)


class _ByTable(Generic[T]):
    """Makes something of each table, and keeps it for as long as the draft has that very table."""

    def __init__(self, make: Callable[[Rules, Library, Toml], T]) -> None:
        self._make = make
        self._library: Library | None = None
        self._tables: Iterable[Toml] | None = None
        self._made: dict[int, T] = {}
        self._all: tuple[T, ...] = ()

    def __call__(self, draft: Draft, library: Library, tables: tuple[Toml, ...]) -> tuple[T, ...]:
        if tables is not self._tables or library is not self._library:
            known = self._made if library is self._library else {}
            self._made = {
                id(table): known.get(id(table)) or self._make(draft.rules, library, table) for table in tables
            }
            self._library, self._tables, self._all = library, tables, tuple(self._made[id(table)] for table in tables)
        return self._all


class DraftView:
    """Makes the GM's view of a draft, for the renderer. It keeps the tokens and loot of unchanged tables."""

    def __init__(self) -> None:
        self._tokens, self._loot = _ByTable(token_of), _ByTable(loot_of)

    def view(self, draft: Draft, library: Library) -> View:
        board, whole = draft.board, everywhere(draft.board.size)
        lights = tuple(light for light in board.lights if light.on)
        lights += hazard_lights(board.geometry, board.hazards) if board.dark else ()
        return View(
            audience=Audience.GM,
            board=board,
            seen=whole,
            visible=whole,
            tokens=self._tokens(draft, library, draft.creatures),
            loot=self._loot(draft, library, draft.items),
            crowd=draft.rules.crowd,
            lights=lights,
            lit=lit_by(board.geometry, lights) if board.dark else None,
        )


class Miniature(Viewport):
    """A map in a dialog."""

    def __init__(self, pictures: Mapping[str, bytes]) -> None:
        super().__init__(pictures)
        self.fitted = False

    @property
    def unfinished(self) -> bool:
        return self.painter.unfinished

    def show(self, pen: Pen, rect: Rect, view: View, area: Rect | None = None) -> None:
        """All of the board, or an area of it."""
        if rect := rect.clip(pen.surface.get_rect()):
            board = Rect((0, 0), view.board.size)
            camera = Camera.fitting(rect.size, (area or board).size)
            shown = FRect(0, 0, rect.width / camera.scale, rect.height / camera.scale)
            shown.center = FRect(area or board).center
            self.camera = replace(camera, centre=shown.clamp(board).center)
            self.place(rect, view)
            self.draw(pen, view, Overlay(), 0)
