"""The tools that place creatures and items, chosen from the library."""

from collections.abc import Callable, Mapping
from functools import partial

from pygame import Rect, Surface

from vtt.board.checked_types import folded
from vtt.board.squares import Square, block
from vtt.board.terrain import SOLID, Terrain
from vtt.editor.context import Context
from vtt.editor.dialogs.new_entry import NewEntry
from vtt.editor.draft_view import loot_of, token_of
from vtt.editor.model.map_objects import KINDS, Ref
from vtt.editor.tools.place_features import FeatureTool
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Invalid, Toml, validated
from vtt.engine.model.state import MOST_CREATURES, Creature, Item
from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import Rules
from vtt.render.glyphs.icons import icon
from vtt.render.palette import GOLD
from vtt.ui.dialogs.common import search_words
from vtt.ui.dialogs.library_lists import numbers_of
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import ROW, cut
from vtt.ui.toolkit.widgets import SMALL, Pen


class FromLibrary(FeatureTool):
    """A tool that places what is chosen from a searchable list of the library's entries."""

    search = chosen = ""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._listed: tuple[Library, Mapping[str, Toml]] | None = None
        self._faces: dict[str, Callable[[int], Surface]] = {}
        self._made: dict[tuple[Rules, str], Toml] = {}
        """What has been made here and not kept in the library."""

    @property
    def entry_type(self) -> type[Creature | Item]:
        rules = self.context.draft.rules
        return rules.creature if self.kind == "creatures" else rules.item

    def entries(self, library: Library) -> Mapping[str, Toml]:
        raise NotImplementedError

    def face(self, table: Toml) -> Callable[[int], Surface]:
        raise NotImplementedError

    @property
    def listed(self) -> Mapping[str, Toml]:
        """The entries on offer, by name."""
        library = self.context.document.library
        if self._listed is None or self._listed[0] is not library:
            made = {name: table for (rules, name), table in self._made.items() if rules is self.context.draft.rules}
            self._listed, self._faces = (library, {**made, **self.entries(library)}), {}
            self.chosen = self.chosen if self.chosen in self._listed[1] else next(iter(self._listed[1]), "")
        return self._listed[1]

    def _table(self, name: str, square: Square) -> Toml:
        return {"name": name, **self.listed[name], "at": [*square]}

    def _face(self, name: str) -> Callable[[int], Surface]:
        if name not in self._faces:
            self._faces[name] = self.face(self._table(name, (0, 0)))
        return self._faces[name]

    def new_object(self, square: Square) -> Toml:
        if not self.listed:
            raise Refusal(f"The {self.context.draft.rules.title} library has no {self.kind}.")
        return self._table(self.chosen, square)

    def picture(self, px: int) -> Surface:
        return self._face(self.chosen)(px) if self.listed else super().picture(px)

    def _choose(self, name: str) -> None:
        self.chosen = name
        self.context.window.blur()

    def _open_form(self) -> None:
        document = self.context.document

        def done(entry: Creature | Item, table: Toml, keeps: bool) -> None:
            if keeps:
                self.chosen = document.keep(entry, table)
            else:
                self.chosen, self._listed = entry.name, None
                self._made[document.draft.rules, entry.name] = table
            self.search = self.chosen
            self.context.window.confirm(f"Click the map to place {self.chosen}.")

        self.context.window.open(NewEntry(document.draft.rules, document.library, self.entry_type, done))

    def _search_for(self, text: str) -> None:
        self.search = text
        self.context.window.scrolls.pop(f"library {self.name}", None)

    def draw_panel(self, pen: Pen, rect: Rect) -> None:
        words = search_words(self.search)
        found = [n for n, t in self.listed.items() if all(w in folded(f"{n} {t.get('side', '')}") for w in words)]
        field, change = pen.cut(rect, "top", ROW, 6), self._search_for
        if self.kind == "creatures" or self.context.draft.rules.item_forms:
            cell = pen.cut_button(field, "right", "New", "plus")
            pen.button(cell, "New", self._open_form, icon="plus", name=f"New {self.name.lower()}", key="shift+n")
        if self.search:
            cell = pen.cut(field, "right", 28)
            pen.icon_button(cell, "Clear the search", "close", partial(change, ""))
        first = partial(self._choose, found[0] if found else self.chosen)
        pen.field(field, "Search", self.search, lambda _: first(), change=change, placeholder="Search  (/)")
        pen.hotkey("/", partial(pen.window.focus, "Search", self.search), "Search the library")
        with pen.scrolled(f"library {self.name}", rect) as column:
            for row, name in column.rows(found, 44):
                self._draw_entry(pen, row, name)
            if not found:
                pen.text("Nothing matches.", column.row(40), color=theme.MUTED, align="centre")

    def _draw_entry(self, pen: Pen, row: Rect, name: str) -> None:
        chosen, inner = name == self.chosen, pen.inset(row, 6, 3)
        if chosen or pen.hovered(row):
            pen.fill(row, theme.BUTTON, 6, theme.ACCENT if chosen else None)
        face = pen.cut_square(inner, 8)
        pen.picture(self._face(name)(face.height), face)
        entry = self._entry(name)
        numbers = numbers_of(self.context.draft.rules, entry) if entry else ""
        pen.text(numbers, cut(inner, "bottom", pen.px(17) if numbers else 0), SMALL - 1, theme.MUTED)
        if (side := self.listed[name].get("side")) in ("party", "neutral"):
            pen.text(str(side), pen.cut(inner, "right", 48), SMALL, theme.MUTED, align="right")
        pen.text(name, inner, color=theme.ACCENT if chosen else theme.TEXT)
        hint = "\n".join(filter(None, (name, numbers, entry.description if entry else "")))
        pen.spot(Spot(row, name, click=partial(self._choose, name), hint=hint))

    def _entry(self, name: str) -> Creature | Item | None:
        try:
            return validated(self.entry_type, dict(self._table(name, (0, 0))), self.context.document.library)
        except Invalid:
            return None


class Creatures(FromLibrary):
    """The tool that places the library's creatures."""

    name, key, icon, kind = "Creature", "c", KINDS["creatures"].icon, "creatures"
    hint = "Choose a creature from the library, and click where it stands."
    side = "Listed"

    def entries(self, library: Library) -> Mapping[str, Toml]:
        recruits = self.context.draft.rules.recruits(library)
        return dict(sorted(recruits.items(), key=lambda entry: entry[1].get("side") != "party"))

    def face(self, table: Toml) -> Callable[[int], Surface]:
        context = self.context
        return partial(
            context.viewport.painter.portrait, token_of(context.draft.rules, context.document.library, table)
        )

    def there(self, square: Square) -> Ref | None:
        there = self._covering({square})
        return Ref(self.kind, there[0]) if len(there) >= self.context.draft.rules.crowd else None

    def _covering(self, squares: set[Square]) -> list[int]:
        """The numbers of the creatures on any of these squares."""
        context = self.context
        tokens = context.draft_view.view(context.draft, context.document.library).tokens
        return [number for number, token in enumerate(tokens) if not squares.isdisjoint((token.at, *token.spread))]

    def span(self) -> int:
        context = self.context
        if not self.listed or context.draft.rules.crowd > 1:
            return 1
        return token_of(context.draft.rules, context.document.library, self._table(self.chosen, (0, 0))).size

    def new_object(self, square: Square) -> Toml:
        draft = self.context.draft
        if len(draft.creatures) >= MOST_CREATURES:
            raise Refusal(f"A map holds at most {MOST_CREATURES:,} creatures.")
        if draft.board[square] in SOLID or (draft.board[square] == Terrain.LOW and draft.rules.crowd == 1):
            raise Refusal(f"Nobody can stand in {draft.board[square].label}.")
        span, board = self.span(), draft.board
        body = set(block(square, span))
        if span > 1 and (not all(map(board.has_room, body)) or board.divides(square, span) or self._covering(body)):
            raise Refusal(f"{self.chosen} does not fit there: it needs {span} × {span} free squares.")
        table = super().new_object(square)
        return table if self.side == "Listed" else {**table, "side": self.side.lower()}

    def draw_panel(self, pen: Pen, rect: Rect) -> None:
        pen.text("Place as", pen.cut(rect, "top", 20), SMALL, theme.MUTED)
        row = pen.cut(rect, "top", ROW - 4, 6)
        sides = ["Listed", *map(str.capitalize, self.context.draft.rules.creature.allowed_sides)]
        spare = (row.width - pen.px(4) * (len(sides) - 1) - sum(map(pen.button_width, sides))) // len(sides)
        for side in sides:
            cell = cut(row, "left", pen.button_width(side) + spare, pen.px(4))
            choose = partial(setattr, self, "side", side)
            pen.button(cell, side, choose, look="on" if side == self.side else "plain", hint="The side that it joins.")
        super().draw_panel(pen, rect)


class Items(FromLibrary):
    name, key, icon, kind = "Item", "o", KINDS["items"].icon, "items"
    hint = "Choose an item from the library, and click the floor or a chest."

    def entries(self, library: Library) -> Mapping[str, Toml]:
        return {name: {} for name in library.names(self.context.draft.rules.item)}

    def face(self, table: Toml) -> Callable[[int], Surface]:
        name = loot_of(self.context.draft.rules, self.context.document.library, table).icon
        return lambda px: icon(name, round(px * 0.7), GOLD)

    def there(self, square: Square) -> Ref | None:
        return None
