"""What a ruleset hands the window to draw: offers, rows of a sheet, panels. The window knows no rule."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace

from vtt.board.paths import Gait, Path
from vtt.board.squares import Square, written
from vtt.engine.model.view import Side, Tone
from vtt.engine.orders.words import GM, Order, spelled, spelled_path

Aim = str | Square
"""A creature's name, or a square."""


@dataclass(frozen=True, kw_only=True)
class Variant:
    """Another way to do the next thing, such as with advantage. It is a switch on the action bar."""

    label: str
    words: str
    """They go at the end of the order."""
    icon: str = ""
    hint: str = ""
    key: str = ""


@dataclass(frozen=True, kw_only=True)
class Offer:
    """An order, or the start of one. Offer what the creature has the means for: the engine finds what is legal now."""

    label: str
    text: str
    """The order's words, up to its target, path or free text."""
    icon: str = ""
    """A Material Design icon's name."""
    hint: str = ""
    """The rule, in a sentence."""
    proviso: str = ""
    """What its odds take for granted."""
    key: str = ""
    """One lower-case letter."""
    group: str = ""
    """Offers of one group share a button that opens a menu."""
    group_icon: str = ""
    """That button's icon, where the first offer's would not stand for the rest."""
    aims: tuple[Aim, ...] | None = None
    """Targets worth trying, near misses included, so that a click on one can say why not. None if it takes none."""
    anywhere: bool = False
    """Any square may be aimed at."""
    area: Callable[[Square], frozenset[Square]] | None = None
    """The squares affected when it is aimed at one."""
    gait: Gait | None = None
    """It takes a path, which is dragged."""
    quiet: int | None = None
    """How much of the gait's budget can be used unheard, where that matters."""
    asks: str = ""
    """It takes typed words, which are asked for with this prompt and put in quotes."""
    after: str = ""
    """The order's words after the target, path or free text."""
    variants: tuple[Variant, ...] = ()
    direct: bool = False
    """A plain click on a target, or a drag, means this offer. Of several, the first that is legal."""
    opens: str = ""
    """The title of a panel that it opens. A plain click on a neutral can mean only such an offer."""
    actor: str | None = None
    """Filled in for a creature's offers. In a panel: a creature's name, or `GM`."""
    refusal: str | None = None
    """Filled in by the engine: why it cannot be done now, with any target."""
    spent: bool = False
    """Filled in by the engine: the reason is that this part of the turn is used up."""

    def order(self, aim: Aim | None = None) -> Order:
        return self._with("" if aim is None else spelled(aim) if isinstance(aim, str) else written(aim))

    def varied(self, variant: Variant | None) -> "Offer":
        """The offer done that way, if it can be."""
        if variant is None or variant not in self.variants:
            return self
        return replace(self, after=f"{self.after} {variant.words}".lstrip(), proviso=f"{variant.label}. {self.proviso}")

    def along(self, path: Path) -> Order:
        return self._with(spelled_path(path))

    def saying(self, words: str) -> Order:
        return self._with(f'"{words}"')

    def _with(self, middle: str) -> Order:
        return Order(self.actor, " ".join(filter(None, (self.text, middle, self.after))))


@dataclass(frozen=True, kw_only=True)
class Turn:
    names: tuple[str, ...]
    """The standing creatures that may act, in map order."""
    side: Side | None
    """None if both sides act at once."""
    label: str
    """`Party's turn`, `Ann's turn`."""
    ends: str = "End turn"
    """What `end` is called."""
    queue: tuple[str, ...] = ()
    """The order of initiative, if there is one."""


@dataclass(frozen=True)
class Toggle:
    """One of a ruleset's real conditions, as it stands on a creature."""

    name: str
    on: bool
    flip: str
    """The GM's order, after `GM:`, that ends it if it is on and sets it if not."""


@dataclass(frozen=True)
class Row:
    """One line of a sheet. Without a label, it is a paragraph."""

    label: str
    value: str
    why: str = ""
    """What the number is made of, or what the thing does."""
    key: str = ""
    """The sheet's key that the GM corrects by clicking the row."""
    section: str = ""
    private: bool = False
    """HP or a defence: not for the players while the foes' numbers are hidden."""


@dataclass(frozen=True)
class Cell:
    text: str = ""
    offers: tuple[Offer, ...] = ()
    """One makes the cell a button; several, a menu."""
    icon: str = ""
    hint: str = ""
    tone: Tone = "plain"
    heading: bool = False
    struck: bool = False
    slot: str = ""
    """Names the cell as a place to drop others on."""
    drops: tuple[tuple[str, Order], ...] = ()
    """The cell can be dragged: the order that dropping it on each slot gives."""


Cells = tuple[Cell, ...]
"""One row of a panel."""


@dataclass(frozen=True, kw_only=True)
class Panel:
    """A table of cells. A row of one cell spans the panel and wraps."""

    title: str
    icon: str
    rows: tuple[Cells, ...]
    export: str = ""
    """If given, a button saves this as a text file."""
    beckons: bool = False
    """Something in it waits to be done, such as points to spend."""
    docked: bool = False
    """It lies open under the map from the start, where other panels wait behind their button."""
    pinned: bool = False
    """It is a few short rows for the GM alone, always open under the sheet."""


def heading(text: str, slot: str = "") -> Cells:
    return (Cell(text, heading=True, slot=slot),)


def gm_offer(
    label: str, text: str, icon: str = "", hint: str = "", *, asks: str = "", after: str = "", anywhere: bool = False
) -> Offer:
    return Offer(label=label, text=text, icon=icon, hint=hint, asks=asks, after=after, anywhere=anywhere, actor=GM)


def gm_button(
    label: str, text: str, icon: str, hint: str = "", *, asks: str = "", after: str = "", anywhere: bool = False
) -> Cell:
    return Cell(label, (gm_offer(label, text, icon, hint, asks=asks, after=after, anywhere=anywhere),), icon, hint)


def in_columns(cells: list[Cell], columns: int, filler: Cell | None = None) -> Iterator[Cells]:
    """The cells in rows of so many, with the last row filled up."""
    for start in range(0, len(cells), columns):
        row = cells[start : start + columns]
        yield (*row, *[filler or Cell()] * (columns - len(row)))
