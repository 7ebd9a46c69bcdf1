"""Buying and selling: in the open market between maps, and with a neutral who has a stock."""

from dataclasses import replace

from vtt.board.checked_types import folded
from vtt.engine.mechanics.piles import less, stacked
from vtt.engine.model.state import bounded
from vtt.engine.orders.gm import read_item, read_subject
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.targets import read_square
from vtt.engine.orders.words import Words
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.inventory import part_with, put_on
from vtt.rulesets.skirmish.ledger import Referee, State, require_between_maps, require_out_of_combat
from vtt.rulesets.skirmish.pack import given
from vtt.rulesets.skirmish.reach import require_adjacent
from vtt.rulesets.skirmish.sheet import Sheet


def merchants(state: State) -> list[Sheet]:
    """One who has sold out is still a merchant."""
    return [neutral for neutral in state.standing("neutral") if neutral.stock is not None and not neutral.hidden]


def _read_merchant(referee: Referee, hero: Sheet, words: Words) -> Sheet:
    merchant = words.maybe_named(referee.state.creatures)
    if merchant is None:
        square = read_square(words, referee.state, hero) if words.ahead[:1].isdigit() else None
        there = (each for each in merchants(referee.state) if square in each.squares)
        merchant = next(there, None) or words.named(merchants(referee.state), "a merchant")
    if merchant not in merchants(referee.state):
        raise Refusal(f"{merchant.name} does not trade.")
    referee.require(hero.side == "party" and hero.standing, f"{hero.name} cannot trade.")
    require_out_of_combat(referee, hero, "Trading is done")
    require_adjacent(referee, hero, merchant, merchant.name)
    return merchant


def _require_market(referee: Referee, hero: Sheet, what: str) -> None:
    closed = "There is no open market here. Trade with a merchant, as in “buy Rope from Wick”."
    referee.require(referee.ledger.options.market, closed)
    require_between_maps(referee, hero, what)


def trade(referee: Referee, hero: Sheet, words: Words) -> None:
    """Asks what a merchant has. It changes nothing."""
    merchant = _read_merchant(referee, hero, words)
    wares = [f"{item.name} (${item.price})" for item in merchant.stock or () if item.price is not None]
    offered = listed(wares, "and") if wares else "nothing"
    referee.note(f"{merchant.name} offers {hero.name} {offered}.", hero, merchant)


def _read_ware(referee: Referee, hero: Sheet, words: Words) -> Gear | None:
    """Reads `[5] Arrow from Wick`, and takes that out of the stock. None if the words name no merchant."""
    start = words.position
    names = {item.name: item.name for merchant in merchants(referee.state) for item in merchant.stock or ()}
    names |= {name: name for name in referee.library.names(Gear)}
    name = words.maybe_among(names)
    count = None if name else words.maybe_number()
    name = name or words.among(names, "an item for sale")
    if not words.maybe("from"):
        words.position = start
        return None
    merchant = _read_merchant(referee, hero, words)
    ware = next((item for item in merchant.stock or () if folded(item.name) == folded(name)), None)
    if ware is None:
        raise Refusal(f"{merchant.name} has no {name}.")
    count = 1 if count is None else count
    if not 1 <= count <= ware.count:
        raise Refusal(f"{merchant.name} has {ware.count} {ware.name}.")
    referee.update(replace(merchant, stock=less(merchant.stock or (), ware, count=count)))
    return replace(ware, count=count)


def buy(referee: Referee, hero: Sheet, words: Words) -> None:
    item = _read_ware(referee, hero, words)
    if item is None:
        item = read_item(referee, words)
        _require_market(referee, hero, "Gear is bought")
    if item.price is None:
        raise Refusal(f"{item.name} is not for sale.")
    cost = item.price * item.count
    referee.require(cost <= hero.money, f"{item.label} costs ${cost}, and {hero.name} has ${hero.money}.")
    referee.note(f"{hero.name} buys {item.label} for ${cost}.", hero)
    (item,) = referee.read_out(hero, item)
    hero = referee.update(replace(given(hero, item), money=bounded(hero.money - cost)))
    free = not item.in_hand or None in hero.hands
    if item.type and free and not hero.held(item.type) and hero.has_mec_for(item):
        bought = next(gear for gear in hero.pack if replace(gear, count=item.count, at=item.at) == item)
        put_on(referee, hero, (bought,))


def sell(referee: Referee, hero: Sheet, words: Words) -> None:
    item = part_with(referee, hero, words)
    merchant = _read_merchant(referee, hero, words) if words.maybe("to") else None
    if merchant is None:
        _require_market(referee, hero, "Gear is sold")
    if item.price is None:
        raise Refusal(f"Nobody buys {item.name}.")
    earned = price_with(merchant, item) * item.count
    if merchant:
        referee.update(_stocked(merchant, item))
    referee.update(replace(referee[hero.name], money=bounded(hero.money + earned)))
    referee.note(f"{hero.name} sells {item.label} for ${earned}.", hero)


def _same_ware(merchant: Sheet | None, item: Gear) -> Gear | None:
    return next((ware for ware in (merchant and merchant.stock) or () if ware.name == item.name), None)


def price_with(merchant: Sheet | None, item: Gear) -> int:
    """A merchant pays no more than it asks for the same thing."""
    ware = _same_ware(merchant, item)
    return min(each.price for each in (item, ware or item) if each.price is not None)


def _stocked(merchant: Sheet, item: Gear) -> Sheet:
    """More of a ware go at the price that it has there."""
    ware = _same_ware(merchant, item) or item
    return replace(merchant, stock=stacked(merchant.stock or (), replace(item, price=ware.price)))


def _read_neutral(referee: Referee, words: Words) -> Sheet:
    creature = read_subject(referee, words)
    if creature.side != "neutral":
        raise Refusal(f"Only a neutral keeps a shop, and {creature.name} is not one.")
    return creature


def stock(referee: Referee, words: Words) -> None:
    merchant = _read_neutral(referee, words)
    words.expect("with")
    item = read_item(referee, words)
    referee.update(_stocked(merchant, item))
    referee.note(f"{merchant.name} stocks {item.label}.", secret=True)


def restock(referee: Referee, words: Words) -> None:
    """`restock Wick Rope count 3`, or `price 5`."""
    merchant = _read_neutral(referee, words)
    ware = words.named(merchant.stock or (), f"in {merchant.name}'s stock")
    key = words.one_of(("count", "price"), "“count” or “price”")
    amount = read_amount(words, f"the {key}", 0)
    new = replace(ware, price=amount) if key == "price" else replace(ware, count=amount)
    wares = (new if each is ware else each for each in merchant.stock or ())
    referee.update(replace(merchant, stock=tuple(each for each in wares if each.count)))
    referee.note(f"The {key} of {merchant.name}'s {ware.name} is now {amount}.", secret=True)


def read_amount(words: Words, what: str, least: int) -> int:
    """A number, which the window sends in quotes."""
    quoted = words.maybe('"')
    amount = words.number(what, least)
    if quoted:
        words.expect('"')
    return amount


def market(referee: Referee, words: Words) -> None:
    how = words.one_of(("open", "closed"), "“open” or “closed”")
    referee.ledger = replace(referee.ledger, options=replace(referee.ledger.options, market=how == "open"))
    referee.note(f"The market is {how}.")
