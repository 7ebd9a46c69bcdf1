"""The dialog that makes a map in one of the themes, and peoples it."""

import secrets
from dataclasses import dataclass, replace
from functools import partial
from random import Random

from pygame import Rect

from vtt.board.squares import Square
from vtt.board.terrain import Terrain
from vtt.editor.background_job import BackgroundJob
from vtt.editor.context import Context
from vtt.editor.draft_view import DraftView, Miniature
from vtt.editor.model.document import FileDocument
from vtt.editor.model.generator import MIN_SIDE
from vtt.editor.model.map_objects import added
from vtt.editor.model.regions import with_background
from vtt.editor.model.themes import THEMES, ThemeName, themed
from vtt.editor.open_and_save import is_bundled
from vtt.editor.panels.form_rows import heading, labelled
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Toml, validated
from vtt.engine.model.traits import span_of
from vtt.engine.orders.refusal import Refusal
from vtt.files.maps.draft import Draft, checked
from vtt.ui.dialogs.common import closing, frame
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW
from vtt.ui.toolkit.screen import Dialog
from vtt.ui.toolkit.widgets import SMALL, Pen

_STYLES = {name.title(): name for name in THEMES}
_SIZES = {"Small": (27, 21), "Medium": (41, 31), "Large": (65, 49)}
_LONGEST_SIDE = 250
_HEROES, _MOST_IN_A_LAIR = 4, 3


@dataclass(frozen=True)
class Recipe:
    style: ThemeName = "dungeon"
    size: tuple[int, int] = _SIZES["Medium"]
    seed: int = 0
    foes: bool = True
    party: bool = True


def generated(draft: Draft, library: Library, recipe: Recipe) -> Draft:
    """A new map in place of the draft's. Its party comes along; without one, the library lends its first heroes."""
    made, random = themed(recipe.style, recipe.size, recipe.seed), Random(recipe.seed)
    recruits: list[Toml] = [{"name": name, **table} for name, table in draft.rules.recruits(library).items()]
    party: list[Toml] = [table for table in draft.creatures if table.get("side") == "party"]
    lent = [table for table in recruits if table.get("side") == "party"]
    party = party or ([table for table in lent if "like" in table] or lent)[:_HEROES]
    board, tables = replace(made.board, sight=draft.board.sight), list[Toml]()
    if recipe.party and board.start:
        squares = board.nearest(board.start, lambda at: board[at] == Terrain.FLOOR and not board.traps_at(at))
        tables += [{**table, "at": [*at]} for table, at in zip(party, squares, strict=False)]
    foes = [table for table in recruits if _suits_a_lair(draft, library, table)]
    dwellers = THEMES[recipe.style].dwellers.split()
    foes = [table for table in foes if _face_of(draft, library, table) in dwellers] or foes
    for depth, lair in enumerate(reversed(made.lairs) if recipe.foes and foes else (), 1):
        # Libraries list their weaker creatures first, so the lairs near the start draw on those.
        foe = random.choice(foes[: max(len(foes) * depth // len(made.lairs), 1)])
        tables += [{**foe, "side": "foes", "at": [*at]} for at in lair[: random.randint(1, _MOST_IN_A_LAIR)]]
    empty = replace(with_background(draft, None), board=board, creatures=(), items=())
    return _without_misfits(added(empty, "creatures", tables), library)


def _face_of(draft: Draft, library: Library, table: Toml) -> str:
    return (validated(draft.rules.creature, {**table, "at": [0, 0]}, library).emblem or "").partition("+")[0]


def _suits_a_lair(draft: Draft, library: Library, table: Toml) -> bool:
    """Whether it is a foe that could leave its room: the corridors are one square wide."""
    creature = validated(draft.rules.creature, {**table, "at": [0, 0]}, library)
    return creature.side == "foes" and span_of(creature) == 1


def _without_misfits(draft: Draft, library: Library) -> Draft:
    """Without the creatures that cover several squares and do not fit."""
    taken, fitting = set[Square](), []
    for table, creature in zip(draft.creatures, checked(draft, library).creatures, strict=True):
        squares = creature.squares if creature else ()
        if all(draft.board.has_room(square) and square not in taken for square in squares):
            taken.update(squares)
            fitting.append(table)
    return replace(draft, creatures=tuple(fitting))


class GenerateDialog(Dialog):
    """The dialog that previews a generated dungeon or cave, and puts it in the draft's place."""

    def __init__(self, context: Context) -> None:
        self._context, self._draft_view, self._miniature = context, DraftView(), Miniature(context.document.pictures)
        self.recipe = Recipe()
        self._reseed()
        self._making = BackgroundJob[Recipe, Draft | None](
            partial(generated, context.draft, context.document.library), None
        )

    def tick(self, now: float) -> bool:
        return self._making.follow(self.recipe) or self._miniature.unfinished

    def close(self) -> None:
        self._making.close()

    def _use(self) -> None:
        if made := self._making.finish(self.recipe):
            closing(self._context.window, partial(self._context.commit, "Generate", made))()
            self._context.select(None)
            self._context.viewport.fit()

    def _reseed(self) -> None:
        self.recipe = replace(self.recipe, seed=secrets.randbelow(100_000))

    def _choose_style(self, label: str) -> None:
        self.recipe = replace(self.recipe, style=_STYLES[label])

    def _choose_size(self, label: str) -> None:
        self.recipe = replace(self.recipe, size=_SIZES[label])

    def _flip_party(self) -> None:
        self.recipe = replace(self.recipe, party=not self.recipe.party)

    def _flip_foes(self) -> None:
        self.recipe = replace(self.recipe, foes=not self.recipe.foes)

    def _type_side(self, what: str, text: str) -> None:
        side, (width, height) = _whole_number(what, text, MIN_SIDE, _LONGEST_SIDE), self.recipe.size
        self.recipe = replace(self.recipe, size=(side, height) if what == "Width" else (width, side))

    def _type_seed(self, text: str) -> None:
        self.recipe = replace(self.recipe, seed=_whole_number("Seed", text, 0, 10**9))

    def draw(self, pen: Pen, rect: Rect) -> None:
        inner, recipe = frame(pen, rect, "Generate a map", 960, 520), self.recipe
        side = pen.cut(inner, "left", 290, 18)
        pen.fill(inner, theme.WELL)
        if made := self._making.result:
            self._miniature.show(pen, inner, self._draft_view.view(made, self._context.document.library))
        use, again = pen.cut(side, "bottom", ROW + 6, 6), pen.cut(side, "bottom", ROW + 6)
        pen.button(use, "Use this map", self._use, look="primary", key="enter")
        pen.button(again, "Another", self._reseed, icon="dice-multiple", key="space")
        column = pen.column(side)
        pen.choice(column.row(ROW, 8), [*_STYLES], recipe.style.title(), self._choose_style)
        heading(pen, column, "Size")
        named = next((name for name, size in _SIZES.items() if size == recipe.size), "")
        pen.choice(column.row(ROW, 8), [*_SIZES], named, self._choose_size)
        for what, number in zip(("Width", "Height"), recipe.size, strict=True):
            pen.field(labelled(pen, column, what), what, str(number), partial(self._type_side, what))
        pen.field(labelled(pen, column, "Seed"), "Seed", str(recipe.seed), self._type_seed)
        heading(pen, column, "Creatures")
        pen.toggle(column.row(ROW), "The party", recipe.party, self._flip_party)
        pen.toggle(column.row(ROW, 6), "Foes", recipe.foes, self._flip_foes)
        words = "The same seed and size give the same map. It replaces the one in the editor; Undo brings that back."
        if (
            isinstance(document := self._context.document, FileDocument)
            and document.path
            and not is_bundled(document.path)
        ):
            words += f" Save then writes it over {document.path.name}, and Save as keeps both."
        pen.paragraph(words, column, SMALL, theme.MUTED)


def _whole_number(what: str, text: str, least: int, most: int) -> int:
    """Raises Refusal."""
    if not (text.strip().isdecimal() and len(text) < 20 and least <= int(text) <= most):
        raise Refusal(f"The {what.lower()} is a whole number from {least} to {most:,}.")
    return int(text)
