"""The panels that a player uses: inventory, growth, spellbooks and the market."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import zip_longest

from vtt.engine.library import Library
from vtt.engine.offers import Cell, Cells, Offer, Panel, heading
from vtt.engine.refusal import listed
from vtt.engine.view import Tone
from vtt.engine.words import Order, spelled
from vtt.rulesets.skirmish import growth
from vtt.rulesets.skirmish.content import Gear, Talent
from vtt.rulesets.skirmish.inventory import nearby, spellbooks, usable
from vtt.rulesets.skirmish.ledger import State
from vtt.rulesets.skirmish.offers import casts, uses
from vtt.rulesets.skirmish.rows import ATTRIBUTE_USES
from vtt.rulesets.skirmish.sheet import ATTRIBUTES, Sheet
from vtt.rulesets.skirmish.wording import summary

_HANDS, _BODY, _PACK, _FLOOR = ("hand 1", "hand 2"), "body", "pack", "floor"


def panels(state: State, library: Library, creature: Sheet) -> Iterator[Panel]:
    yield Panel(title="Inventory", icon="bag-personal", rows=tuple(_Inventory(state, creature).lines()))
    if creature.side == "party":
        unspent = growth.points_left(creature) + growth.ranks_left(creature)
        spendable = creature.new_points + creature.new_ranks if state.round else unspent
        rows = tuple(_growth(state, library, creature))
        yield Panel(title="Growth", icon="account-star", rows=rows, beckons=bool(unspent and spendable))
    if spellbooks(creature):
        yield Panel(title="Spellbooks", icon="book-open-variant", rows=tuple(_books(state, creature)))
    if creature.side == "party" and not state.round:
        yield Panel(title="Market", icon="store", rows=tuple(_market(library, creature)))


def in_columns(cells: list[Cell], columns: int, filler: Cell | None = None) -> Iterator[Cells]:
    return zip_longest(*[iter(cells)] * columns, fillvalue=filler or Cell())


def _offer(creature: Sheet, label: str, text: str, icon: str = "", hint: str = "") -> Offer:
    return Offer(label=label, text=text, icon=icon, hint=hint, actor=creature.name)


class _Inventory:
    def __init__(self, state: State, owner: Sheet) -> None:
        self.state, self.owner = state, owner
        self.verb = "equip" if state.round else "wear"
        self.hands: list[Gear | None] = [*(gear for gear in owner.equipped if gear.in_hand), None, None][:2]

    def lines(self) -> Iterator[Cells]:
        owner = self.owner
        yield Cell("Hand", heading=True), Cell("Hand", heading=True), Cell("Body", heading=True)
        slots = zip((*_HANDS, _BODY), (*self.hands, owner.held("armor")), strict=True)
        yield tuple(self._equipped(gear, slot) if gear else Cell("Empty", slot=slot) for slot, gear in slots)
        yield heading(f"Pack, and ${owner.money}")
        yield from self._heap([*map(self._packed, owner.pack)], _PACK)
        yield heading("On the floor nearby")
        yield from self._heap([*map(self._lying, nearby(self.state, owner))], _FLOOR)
        cost = "Changing hand gear or picking up takes the Action; dropping is free." if self.state.round else ""
        yield (Cell(f"Drag a piece to where it should go, or click it. {cost}".strip()),)

    @staticmethod
    def _heap(cells: list[Cell], slot: str) -> Iterator[Cells]:
        return in_columns(cells, 2, Cell(slot=slot)) if cells else iter([(Cell("Nothing", slot=slot),)])

    def _cell(self, gear: Gear, slot: str, offers: list[Offer], drops: dict[str, str]) -> Cell:
        orders = tuple((place, Order(self.owner.name, text)) for place, text in drops.items())
        special = gear.type is not None and bool(gear.active or gear.inflicts or gear.pierce or gear.drain or gear.push)
        tone: Tone = "good" if special else "plain"
        return Cell(gear.label, tuple(offers), gear.icon, summary(gear), tone, slot=slot, drops=orders)

    def _parting(self, gear: Gear) -> Iterator[Offer]:
        owner, name = self.owner, spelled(gear.name)
        yield _offer(owner, "Drop", f"drop {name}", "arrow-down")
        yield replace(_offer(owner, "Drop on a square…", f"drop {name} at", "arrow-bottom-right"), anywhere=True)
        if gear.count > 1:
            yield _offer(owner, "Drop one", f"drop 1 {name}", "arrow-down")
        if self.state.round:
            return  # In play, one drops a thing and the other picks it up.
        for friend in self.state.standing(owner.side):
            if friend.name != owner.name:
                yield _offer(owner, f"Hand to {friend.name}", f"hand {name} to {spelled(friend.name)}", "hand-extended")
        if gear.price is not None:
            yield _offer(owner, f"Sell one for ${gear.price}", f"sell 1 {name}", "store")

    def _using(self, gear: Gear) -> list[Offer]:
        if gear.kind == "scroll" and gear.at is None:
            return [replace(offer, label=f"Cast {offer.label}") for offer in casts(self.state, self.owner, gear)]
        offers = uses(self.state, self.owner, gear) if usable(gear) else []
        return [replace(offer, label=f"Use {offer.label}") for offer in offers]

    def _equipped(self, gear: Gear, slot: str) -> Cell:
        name = spelled(gear.name)
        offers = [
            *self._using(gear),
            _offer(self.owner, "Put away", f"unequip {name}", "bag-personal"),
            *self._parting(gear),
        ]
        return self._cell(gear, slot, offers, {_PACK: f"unequip {name}", _FLOOR: f"drop {name}"})

    def _packed(self, gear: Gear) -> Cell:
        name, owner = spelled(gear.name), self.owner
        offers = [] if gear.type else self._using(gear)
        drops = {_FLOOR: f"drop {name}"}
        if gear.type:
            offers.append(_offer(owner, "Equip", f"{self.verb} {name}", gear.icon))
        if gear.type == "armor":
            drops[_BODY] = f"{self.verb} {name}"
        for slot, other in zip(_HANDS, reversed(self.hands), strict=True) if gear.in_hand else ():
            # Naming the other hand's piece keeps it, so the new one takes the slot that it is dropped on.
            kept = f", {spelled(other.name)}" if other and other.type != gear.type else ""
            drops[slot] = f"{self.verb} {name}{kept}"
        both = [other for other in owner.pack if gear.weapon and other.in_hand and other.type != gear.type]
        for other in both if self.state.round else ():
            offers.append(_offer(owner, f"Equip with {other.name}", f"equip {name}, {spelled(other.name)}", other.icon))
        return self._cell(gear, _PACK, [*offers, *self._parting(gear)], drops)

    def _lying(self, gear: Gear) -> Cell:
        name, owner = spelled(gear.name), self.owner
        offers, drops = [_offer(owner, "Pick up", f"pick up {name}", "hand-extended")], {_PACK: f"pick up {name}"}
        if gear.type:
            both = f"pick up {name} and equip {name}"
            offers.append(_offer(owner, "Pick up and equip", both, gear.icon))
            drops |= dict.fromkeys(_HANDS if gear.in_hand else (_BODY,), both)
        elif using := self._using(gear):
            offers += [
                *using,
                *(replace(o, label="Pick up all and use", text=f"pick up all and {o.text}") for o in using),
            ]
        offers.append(_offer(owner, "Pick up everything", "pick up all", "hand-extended"))
        return self._cell(gear, _FLOOR, offers, drops)


def _growth(state: State, library: Library, hero: Sheet) -> Iterator[Cells]:
    points, ranks = growth.points_left(hero), growth.ranks_left(hero)
    yield (Cell(f"Level {hero.level}, with {hero.xp} of {hero.level * 10} XP towards the next, and ${hero.money}."),)
    if state.round and (points > hero.new_points or ranks > hero.new_ranks):
        yield (Cell("Points and ranks that did not come with a new level are spent between maps.", tone="bad"),)
    yield heading(f"Attributes: {points} to spend")
    yield tuple(
        Cell(
            f"{label} {getattr(hero, key)}",
            (_offer(hero, f"Raise {label}", f"raise {label}", "plus", ATTRIBUTE_USES[key]),) if points else (),
            "plus" if points else "",
            ATTRIBUTE_USES[key],
        )
        for key, label in ATTRIBUTES.items()
    )
    yield heading(f"Talents: {ranks} to spend")
    for talent in hero.talents:
        price, text = growth.RETRAINING, f"unlearn {spelled(talent.name)}"
        back = Cell(f"Take a rank back for ${price}", (_offer(hero, "Take a rank back", text),), "minus")
        yield _talent(hero, talent, ranks), Cell() if state.round else back
    others = (talent for talent in library.all(Talent) if not growth.rank_in(hero, talent.name))
    yield from in_columns([_talent(hero, talent, ranks) for talent in others], 2)
    if not state.round and not hero.equipped:
        yield (Cell("Next, buy gear in the Market, and put it on in the Inventory.", icon="arrow-right", tone="good"),)


def _talent(hero: Sheet, talent: Talent, ranks: int) -> Cell:
    rank, lacking = growth.rank_in(hero, talent.name), [*growth.unmet(hero, talent)]
    hint = summary(talent) + (f" Needs {listed(lacking, 'and')}." if lacking else "")
    learnable = ranks and rank < talent.ranks and not lacking
    offers = (_offer(hero, "Add a rank", f"learn {spelled(talent.name)}", "plus", hint),) if learnable else ()
    icon = "plus" if learnable else "lock" if lacking else "star" if rank else "star-outline"
    return Cell(f"{talent.name} {rank}/{talent.ranks}", offers, icon, hint, "good" if rank else "plain")


def _books(state: State, reader: Sheet) -> Iterator[Cells]:
    books = spellbooks(reader)

    def cell(spell: Gear, home: Gear | None) -> Cell:
        text = f"scribe {spelled(spell.name)}{f' from {spelled(home.name)}' if home else ''} into"
        moves = {book.name: f"{text} {spelled(book.name)}" for book in books if book is not home and not state.round}
        offers = tuple(_offer(reader, f"Write into {title}", order, "feather") for title, order in moves.items())
        drops = tuple((f"book {title}", Order(reader.name, order)) for title, order in moves.items())
        return Cell(
            spell.label, offers, spell.icon, summary(spell), slot=f"book {home.name}" if home else "", drops=drops
        )

    for book in books:
        slot, owner = f"book {book.name}", f", {book.owner}'s" if book.owner and not book.attuned else ""
        yield heading(f"{book.name}{owner}: {len(book.spells)} of {book.slots}", slot)
        blank = [Cell("Blank page", slot=slot)] * (len(book.spells) < book.slots)
        yield from in_columns([*(cell(spell, book) for spell in book.spells), *blank], 3)
    if scrolls := reader.carried("scroll"):
        yield heading("Loose scrolls")
        yield from in_columns([cell(scroll, None) for scroll in scrolls], 3)
    yield (Cell("Between maps, drag a spell into a book. It can go on to another book, but never back to a scroll."),)


def _market(library: Library, hero: Sheet) -> Iterator[Cells]:
    yield (Cell(f"{hero.name} has ${hero.money}. Equip and sell in the Inventory."),)
    shelves: dict[str, list[Cell]] = {}
    for gear in library.all(Gear):
        if gear.price is not None:
            cost, hint = gear.price * gear.count, summary(gear)
            shelf = f"Tier {gear.tier} gear" if gear.type else "Spells" if gear.kind == "scroll" else "Supplies"
            buy = (_offer(hero, f"Buy {gear.label}", f"buy {spelled(gear.name)}", gear.icon, hint),)
            shelves.setdefault(shelf, []).append(Cell(f"{gear.label} ${cost}", buy, gear.icon, hint))
    for shelf, cells in sorted(shelves.items(), key=lambda shelf: (shelf[0] != "Tier 1 gear", shelf[0])):
        yield heading(shelf)
        yield from in_columns(cells, 2)
