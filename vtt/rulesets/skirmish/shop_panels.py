"""The offer and the panels of a merchant's shop."""

from collections.abc import Iterator

from vtt.engine.mechanics.relations import distance
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Cell, Cells, Offer, Panel, gm_button, gm_offer, heading, in_columns
from vtt.engine.orders.words import spelled
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.ledger import State, out_of_combat
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.shops import merchants, price_with
from vtt.rulesets.skirmish.wording import numbers, summary

_TRADE = "Trade"
_LOTS = (1, 5, 20)


def trade_offers(state: State, hero: Sheet) -> Iterator[Offer]:
    if hero.side == "party" and (squares := [square for merchant in merchants(state) for square in merchant.squares]):
        yield Offer(
            label=_TRADE,
            text="trade with",
            icon="store",
            hint="Free, while all is quiet.",
            aims=tuple(squares),
            direct=True,
            opens=_TRADE,
            group="Interact",
            group_icon="gesture-tap",
        )


def trade_panels(state: State, hero: Sheet) -> Iterator[Panel]:
    near = [merchant for merchant in merchants(state) if distance(hero, merchant) <= 1]
    if near and out_of_combat(state, hero):
        rows = [row for merchant in near for row in _counter(hero, merchant)]
        yield Panel(title=_TRADE, icon="store", rows=((Cell(f"{hero.name} has ${hero.money}."),), *rows))


def _counter(hero: Sheet, merchant: Sheet) -> Iterator[Cells]:
    def cell(gear: Gear, price: int, verb: str, after: str, *, too_dear: bool = False) -> Cell:
        offers = tuple(
            Offer(
                label=f"{verb.capitalize()} {count} for ${count * price}",
                text=f"{verb} {count} {spelled(gear.name)} {after} {spelled(merchant.name)}",
                icon=gear.icon,
                actor=hero.name,
            )
            for count in (_LOTS if gear.kind == "ammo" else _LOTS[:1])
            if count <= gear.count
        )
        icon = "lock" if too_dear else gear.icon
        text = f"{gear.label}, ${price} each" if gear.count > 1 else f"{gear.label}  ${price}"
        return Cell(text, offers, icon, summary(gear), "bad" if too_dear else "plain")

    priced = [(ware, ware.price) for ware in merchant.stock or () if ware.price is not None]
    yield heading(f"Buy from {merchant.name}")
    yield from in_columns([cell(ware, price, "buy", "from", too_dear=price > hero.money) for ware, price in priced], 2)
    if not priced:
        yield (Cell("Sold out."),)
    if owned := [gear for gear in hero.pack if gear.price is not None]:
        yield heading(f"Sell to {merchant.name}")
        yield from in_columns([cell(gear, price_with(merchant, gear), "sell", "to") for gear in owned], 2)


def stock_panel(library: Library, merchant: Sheet) -> Panel:
    """The GM's, for any neutral."""
    who = spelled(merchant.name)
    adds = (gm_offer(g.name, f"stock {who} with {spelled(g.name)}", g.icon, numbers(g)) for g in library.all(Gear))
    rows: list[Cells] = [(Cell("Add a ware", tuple(adds), "plus"),)]
    for ware in merchant.stock or ():
        order = f"restock {who} {spelled(ware.name)}"
        price = "No price" if ware.price is None else f"${ware.price}"
        rows.append(
            (
                Cell(ware.name, icon=ware.icon, hint=summary(ware)),
                gm_button(f"{ware.count} left", f"{order} count", "numeric", asks="How many are there?"),
                gm_button(price, f"{order} price", "cash", asks="What does one cost?"),
                gm_button("Remove", f"{order} count 0", "close"),
            )
        )
    return Panel(title="Stock", icon="store", rows=tuple(rows))
