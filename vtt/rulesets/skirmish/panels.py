"""The panels that a player uses, and the rows of those for growth, spellbooks and the market."""

from collections.abc import Iterator
from dataclasses import replace

from vtt.board.checked_types import folded
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Cell, Cells, Panel, heading, in_columns
from vtt.engine.orders.refusal import listed
from vtt.engine.orders.words import Order, spelled
from vtt.rulesets.skirmish import growth
from vtt.rulesets.skirmish.content import Gear, Talent
from vtt.rulesets.skirmish.display import ATTRIBUTE_USES
from vtt.rulesets.skirmish.inventory_panel import inventory_panel
from vtt.rulesets.skirmish.ledger import State, between_maps, out_of_combat
from vtt.rulesets.skirmish.offers import own_offer
from vtt.rulesets.skirmish.sheet import ATTRIBUTES, Sheet
from vtt.rulesets.skirmish.shop_panels import trade_panels
from vtt.rulesets.skirmish.spellbooks import spellbooks
from vtt.rulesets.skirmish.wording import summary


def panels(state: State, library: Library, creature: Sheet) -> Iterator[Panel]:
    yield inventory_panel(state, creature)
    if creature.side == "party":
        rows = tuple(_growth(state, library, creature))
        yield Panel(title="Growth", icon="account-star", rows=rows, beckons=any(_spendable(state, creature)))
        yield from trade_panels(state, creature)
    if creature.side == "party" and between_maps(state, creature) and state.ledger.options.market:
        yield Panel(title="Market", icon="store", rows=tuple(_market(library, creature)))
    if spellbooks(creature):
        yield Panel(title="Spellbooks", icon="book-open-variant", rows=tuple(_books(state, creature)))


def _spendable(state: State, hero: Sheet) -> tuple[int, int]:
    """The points and the ranks that can be spent now."""
    if between_maps(state, hero):
        return growth.points_left(hero), growth.ranks_left(hero)
    return hero.new_points, hero.new_ranks


def _growth(state: State, library: Library, hero: Sheet) -> Iterator[Cells]:
    points, ranks = _spendable(state, hero)
    at_leisure = between_maps(state, hero)
    level = Cell(f"Level {hero.level}, with {hero.xp} of {hero.level * 10} XP, and ${hero.money}.")
    # Above every +, so that it cannot turn up under the second half of a double click.
    yield (level, _retraining(hero)) if at_leisure and hero.talents else (level,)
    if hero.newcomer:
        yield (Cell(f"{hero.name} can spend points and buy gear until first moving or acting.", tone="good"),)
    if (points, ranks) != (growth.points_left(hero), growth.ranks_left(hero)):
        yield (Cell("Points and ranks that did not come with a new level are spent between maps.", tone="bad"),)
    yield heading(f"Attributes: {growth.points_left(hero)} to spend")
    yield tuple(
        Cell(
            f"{label} {getattr(hero, key)}",
            (own_offer(hero, f"Raise {label}", f"raise {label}", "plus", ATTRIBUTE_USES[key]),) if points else (),
            "plus" if points else "",
            ATTRIBUTE_USES[key],
        )
        for key, label in ATTRIBUTES.items()
    )
    yield heading(f"Talents: {growth.ranks_left(hero)} to spend")
    talents = {folded(talent.name): talent for talent in (*library.all(Talent), *hero.talents)}
    yield from in_columns([_talent(hero, talent, ranks) for talent in talents.values()], 2)
    if at_leisure and not hero.equipped:
        where = "in the Market" if state.ledger.options.market else "from a merchant, or have the GM open the market"
        yield (Cell(f"Next, buy gear {where}.", icon="arrow-right", tone="good"),)


def _retraining(hero: Sheet) -> Cell:
    offers = tuple(
        own_offer(hero, name, f"unlearn {spelled(name)}", "minus", f"One rank of {name}.")
        for name in (talent.name for talent in hero.talents)
    )
    return Cell(f"Take a rank back for ${growth.RETRAINING}", offers, "minus")


def _talent(hero: Sheet, talent: Talent, ranks: int) -> Cell:
    rank = growth.rank_in(hero, talent.name)
    lacking = [*growth.unmet(hero, talent)]
    hint = summary(talent) + (f" Needs {listed(lacking, 'and')}." if lacking else "")
    learnable = ranks and rank < talent.ranks and not lacking
    offers = (own_offer(hero, "Add a rank", f"learn {spelled(talent.name)}", "plus", hint),) if learnable else ()
    icon = "plus" if learnable else "lock" if lacking else "star" if rank else "star-outline"
    return Cell(f"{talent.name} {rank}/{talent.ranks}", offers, icon, hint, "good" if rank else "plain")


def _books(state: State, reader: Sheet) -> Iterator[Cells]:
    books = spellbooks(reader)
    writable = books if out_of_combat(state, reader) else []

    def cell(spell: Gear, home: Gear | None) -> Cell:
        text = f"scribe {spelled(spell.name)}{f' from {spelled(home.name)}' if home else ''} into"
        moves = {book.name: f"{text} {spelled(book.name)}" for book in writable if book is not home}
        offers = tuple(own_offer(reader, f"Write into {title}", order, "feather") for title, order in moves.items())
        drops = tuple((f"book {title}", Order(reader.name, order)) for title, order in moves.items())
        return Cell(
            spell.label, offers, spell.icon, summary(spell), slot=f"book {home.name}" if home else "", drops=drops
        )

    for book in books:
        slot = f"book {book.name}"
        owner = f", {book.owner}'s" if book.owner and not book.attuned else ""
        yield heading(f"{book.name}{owner}: {len(book.spells)} of {book.slots}", slot)
        blank = [Cell("Blank page", slot=slot)] if len(book.spells) < book.slots else []
        yield from in_columns([*(cell(spell, book) for spell in book.spells), *blank], 3)
    if scrolls := reader.carried("scroll"):
        yield heading("Loose scrolls")
        yield from in_columns([cell(scroll, None) for scroll in scrolls], 3)
    yield (Cell("Between maps, put a spell into a book. It can go on to another book, but never back to a scroll."),)


def _market(library: Library, hero: Sheet) -> Iterator[Cells]:
    yield (
        Cell(
            f"{hero.name} has ${hero.money}. New gear is equipped if its place is free. Swap and sell in the Inventory."
        ),
    )
    shelves: dict[str, list[Cell]] = {}
    for gear in library.all(Gear):
        if gear.price is not None:
            cost = gear.price * gear.count
            hint = summary(gear)
            shelf = f"Tier {gear.tier} gear" if gear.type else "Spells" if gear.kind == "scroll" else "Supplies"
            buy = (own_offer(hero, f"Buy {gear.label}", f"buy {spelled(gear.name)}", gear.icon, hint),)
            cell = Cell(f"{gear.label}{' for' * (gear.count > 1)} ${cost}", buy, gear.icon, hint)
            shelves.setdefault(shelf, []).append(replace(cell, icon="lock", tone="bad") if cost > hero.money else cell)
    for shelf, cells in sorted(shelves.items(), key=lambda shelf: (shelf[0] != "Tier 1 gear", shelf[0])):
        yield heading(shelf)
        yield from in_columns(cells, 2)
