"""The panel in which gear is dragged between hands, body, pack and floor."""

from collections.abc import Iterator
from dataclasses import replace

from vtt.engine.model.offers import Cell, Cells, Offer, Panel, heading, in_columns
from vtt.engine.model.view import Tone
from vtt.engine.orders import lighting
from vtt.engine.orders.words import Order, spelled
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.inventory import nearby, usable
from vtt.rulesets.skirmish.ledger import State, between_maps
from vtt.rulesets.skirmish.offers import casts, own_offer, uses
from vtt.rulesets.skirmish.pack import hand_for
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.wording import SLOTS, summary

_HANDS, _BODY, _PACK, _FLOOR = ("hand 1", "hand 2"), "body", "pack", "floor"
_PARTNERS = 12
"""The most pieces that a weapon's menu offers to equip along with it."""


def inventory_panel(state: State, owner: Sheet) -> Panel:
    return Panel(title="Inventory", icon="bag-personal", rows=tuple(_Inventory(state, owner).lines()))


class _Inventory:
    """Builds the panel of one creature's gear, with what can be done to each piece."""

    def __init__(self, state: State, owner: Sheet) -> None:
        self.state, self.owner = state, owner
        self.in_play = not between_maps(state, owner)
        self.verb = "equip" if self.in_play else "wear"
        self.partners = [gear for gear in owner.pack if gear.in_hand][:_PARTNERS]

    def lines(self) -> Iterator[Cells]:
        owner = self.owner
        yield tuple(Cell(label, heading=True) for label in SLOTS)
        slots = zip((*_HANDS, _BODY), (*owner.hands, owner.held("armor")), strict=True)
        yield tuple(self._equipped(gear, slot) if gear else Cell("Empty", slot=slot) for slot, gear in slots)
        yield heading(f"Pack, and ${owner.money}")
        yield from self._heap([*map(self._packed, owner.pack)], _PACK)
        yield heading("On the floor nearby")
        yield from self._heap([*map(self._lying, nearby(self.state, owner))], _FLOOR)
        cost = "Changing hand gear or picking up takes the Action; dropping is free." if self.in_play else ""
        cost += " To hand a thing over, drop it and let them pick it up." if cost else ""
        yield (Cell(f"Choose a piece to use it or move it. {cost}".strip()),)

    @staticmethod
    def _heap(cells: list[Cell], slot: str) -> Iterator[Cells]:
        return in_columns(cells, 2, Cell(slot=slot)) if cells else iter([(Cell("Nothing", slot=slot),)])

    def _cell(self, gear: Gear, slot: str, offers: list[Offer], drops: dict[str, str]) -> Cell:
        orders = tuple((place, Order(self.owner.name, text)) for place, text in drops.items())
        special = gear.type is not None and bool(gear.active or gear.inflicts or gear.pierce or gear.drain or gear.push)
        tone: Tone = "good" if special else "plain"
        switches = {f"{verb} {spelled(gear.name)}" for verb in lighting.VERBS} if slot != _FLOOR else set()
        lights = (o for o in lighting.lighting_offers(self.state, self.owner) if o.text in switches)
        offers = [*(own_offer(self.owner, o.label, o.text, o.icon, o.hint) for o in lights), *offers]
        return Cell(gear.label, tuple(offers), gear.icon, summary(gear), tone, slot=slot, drops=orders)

    def _parting(self, gear: Gear) -> Iterator[Offer]:
        owner = self.owner
        name = spelled(gear.name)
        yield own_offer(owner, "Drop", f"drop {name}", "arrow-down")
        if not self.in_play:
            yield replace(own_offer(owner, "Drop on a square…", f"drop {name} at", "arrow-bottom-right"), anywhere=True)
        if gear.count > 1:
            yield own_offer(owner, "Drop one", f"drop 1 {name}", "arrow-down")
        if self.in_play:
            hint = "In play, nothing passes from hand to hand: drop it, and let them pick it up."
            offer = own_offer(owner, "Drop on a square, for a friend…", f"drop {name} at", "hand-extended", hint)
            yield replace(offer, anywhere=True)
            return
        for friend in self.state.standing(owner.side):
            if friend.name != owner.name:
                yield own_offer(
                    owner, f"Hand to {friend.name}", f"hand {name} to {spelled(friend.name)}", "hand-extended"
                )
        if gear.price is not None and self.state.ledger.options.market:
            yield own_offer(owner, f"Sell{' one' * (gear.count > 1)} for ${gear.price}", f"sell 1 {name}", "store")

    def _using(self, gear: Gear) -> list[Offer]:
        if gear.kind == "scroll" and gear.at is None:
            return [replace(offer, label=f"Cast {offer.label}") for offer in casts(self.state, self.owner, gear)]
        offers = uses(self.state, self.owner, gear) if usable(gear) else []
        return [replace(offer, label=f"Use {offer.label}") for offer in offers]

    def _equipped(self, gear: Gear, slot: str) -> Cell:
        name = spelled(gear.name)
        offers = [
            *self._using(gear),
            own_offer(self.owner, "Put away", f"unequip {name}", "bag-personal"),
            *self._parting(gear),
        ]
        cell = self._cell(gear, slot, offers, {_PACK: f"unequip {name}", _FLOOR: f"drop {name}"})
        # The window goes on to list what the first of those drops would change.
        return replace(cell, hint=f"{cell.hint}\nIt is equipped, and can be put away.".strip())

    def _into_hands(self, gear: Gear, verb: str) -> dict[str, str]:
        """Each order names both hands in turn, so that the piece takes the one that it is dropped on."""
        main, off = (held if held and held.type != gear.type else None for held in self.owner.hands)
        pairs = (gear, off or main), (main or off, gear)
        names = [", ".join(spelled(piece.name) for piece in pair if piece) for pair in pairs]
        usual = hand_for(self.owner, gear)  # It comes first, which makes it the one that the tooltip describes.
        return {_HANDS[hand]: f"{verb} {names[hand]}" for hand in (usual, 1 - usual)}

    def _packed(self, gear: Gear) -> Cell:
        name = spelled(gear.name)
        owner = self.owner
        offers = [] if gear.type else self._using(gear)
        drops = {_FLOOR: f"drop {name}"}
        if gear.type:
            offers.append(own_offer(owner, "Equip", f"{self.verb} {name}", gear.icon))
        if gear.type == "armor":
            drops[_BODY] = f"{self.verb} {name}"
        if gear.in_hand:
            drops |= self._into_hands(gear, self.verb)
        if self.in_play and gear.weapon:
            for other in (other for other in self.partners if other.type != gear.type):
                offers.append(
                    own_offer(owner, f"Equip with {other.name}", f"equip {name}, {spelled(other.name)}", other.icon)
                )
        return self._cell(gear, _PACK, [*offers, *self._parting(gear)], drops)

    def _lying(self, gear: Gear) -> Cell:
        name = spelled(gear.name)
        owner = self.owner
        offers = [own_offer(owner, "Pick up", f"pick up {name}", "hand-extended")]
        drops = {_PACK: f"pick up {name}"}
        if gear.type:
            both = f"pick up {name} and equip {name}"
            offers.append(own_offer(owner, "Pick up and equip", both, gear.icon))
            drops |= self._into_hands(gear, f"pick up {name} and equip") if gear.in_hand else {_BODY: both}
        elif using := self._using(gear):
            offers += [
                *using,
                *(replace(o, label="Pick up all and use", text=f"pick up all and {o.text}") for o in using),
            ]
        offers.append(own_offer(owner, "Pick up everything", "pick up all", "hand-extended"))
        return self._cell(gear, _FLOOR, offers, drops)
