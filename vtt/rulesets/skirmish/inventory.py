"""Using, picking up, dropping and changing gear."""

from dataclasses import replace

from vtt.board.squares import Square, written
from vtt.engine.mechanics.piles import at_hand
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.targets import read_square
from vtt.engine.orders.words import Words
from vtt.engine.text.phrases import sentence
from vtt.rulesets.skirmish import dungeon, powers, reach, recovery
from vtt.rulesets.skirmish.content import Gear, slot_problems
from vtt.rulesets.skirmish.ledger import (
    Referee,
    State,
    between_maps,
    living,
    pay,
    require_alive,
    require_between_maps,
    require_mec,
    require_out_of_combat,
    spend_action,
)
from vtt.rulesets.skirmish.pack import Pile, altered, given, wielding, without
from vtt.rulesets.skirmish.sheet import Sheet

_OWN_ORDER = {"lockpick": "lockpick", "disarm-kit": "disarm", "pick": "demolish", "ammo": "shoot"}


def nearby(state: State, creature: Sheet) -> list[Gear]:
    """The items within its reach, on the floor or in an open chest."""
    return sorted(at_hand(state, creature), key=lambda item: item.at or creature.at)


def usable(gear: Gear) -> bool:
    return gear.supply or gear.kind in ("potion", "gadget", "poison") or (gear.type is not None and gear.active)


def use(referee: Referee, user: Sheet, words: Words) -> None:
    start, state = words.position, referee.state
    within_reach = (*user.equipped, *user.pack, *nearby(state, user))
    item = words.maybe_named(within_reach)
    if item is None:
        is_place = words.maybe("the", "door", "chest", "switch") or words.maybe_square() or words.maybe_steps()
        words.position = start
        if not is_place:
            raise words.unknown((item.name for item in within_reach), f"an item that {user.name} has or can reach")
        dungeon.open_(referee, user, words)
    elif item.kind == "scroll" and item.at is None:
        words.position = start
        powers.cast(referee, user, words)
    else:
        _apply(referee, user, item, words, action=True)


def _apply(referee: Referee, user: Sheet, item: Gear, words: Words, *, action: bool) -> None:
    if not usable(item):
        hint = f" It serves the order “{_OWN_ORDER[item.kind]}”." if item.kind in _OWN_ORDER else ""
        raise Refusal(f"{item.name} cannot be used {'from the floor' if item.kind == 'scroll' else 'by itself'}.{hint}")
    referee.require(not (item.at and item.mp), f"{item.name} takes MP, so it must be in the pack to be used.")
    referee.require(item.type is None or item in user.equipped, f"{item.name} must be equipped to be used.")
    weapon = _read_weapon(user, words) if item.kind == "poison" else None
    aim = user if weapon or item.supply else powers.read_target(referee, user, words, item)
    pay(referee, user, item, item.mp)
    if action:
        spend_action(referee, user)
    if item.kind != "gadget" and item.type is None:
        _take_away(referee, user, item, 1)
    if weapon:
        coating = item.inflicts and replace(item.inflicts, magnitude=bounded(item.inflicts.magnitude * item.tier))
        referee.update(altered(referee[user.name], weapon, replace(weapon, coating=coating, hits=item.hits)))
        referee.note(f"{user.name} coats {weapon.name} with {item.name}.", user, flash=item.name)
    elif item.supply:
        recovery.rest(referee, user, item)
    else:
        powers.unleash(referee, user, item, aim, "uses")


def _read_weapon(user: Sheet, words: Words) -> Gear:
    weapons = user.coatable
    if not weapons:
        raise Refusal(f"{user.name} holds no weapon to coat.")
    return words.named(weapons, f"a weapon that {user.name} holds") if words.maybe("on") else weapons[0]


def _take_away(referee: Referee, holder: Sheet, item: Gear, count: int) -> None:
    if item.at:
        referee.take_up(item, count=count)
        referee.read_out(holder, item)
    else:
        referee.update(without(referee[holder.name], item, count))


def pick_up(referee: Referee, taker: Sheet, words: Words) -> None:
    taken = _read_loot(referee, taker, words)
    if not _at_leisure(referee, taker):
        spend_action(referee, taker)
    referee.take_up(*taken)
    referee.note(f"{taker.name} picks up {listed((item.label for item in taken), 'and')}.", taker)
    referee.update(given(referee[taker.name], *referee.read_out(taker, *taken)))
    names = {item.name for item in taken}
    for _ in range(2):  # Something can be equipped, and then something used.
        taker = referee[taker.name]
        fresh = [item for item in reversed(taker.pack) if item.name in names]
        if words.maybe("and equip", ", and equip", ", equip"):
            put_on(referee, taker, _read_gear(words, [*fresh, *taker.equipped], "among the things picked up"))
        elif names and words.maybe("and use", ", and use", ", use"):
            item = words.named(fresh, "among the things picked up")
            referee.require(not item.mp, f"{item.name} takes MP, so it cannot be used as it is picked up.")
            _apply(referee, taker, item, words, action=False)
            break


def _read_loot(referee: Referee, taker: Sheet, words: Words) -> list[Gear]:
    """Items by name, `all`, or everything `at` a square."""
    left = nearby(referee.state, taker)
    taken: list[Gear] = []
    start = words.position
    if not words.maybe_named(left):
        if words.maybe("at"):
            square = read_square(words, referee.state, taker)
            reach.require_adjacent(referee, taker, square)
            left = [*referee.state.lying_at(square)]
        elif left and not words.maybe("all", "everything"):
            raise words.unknown((item.name for item in left), f"lying next to {taker.name}")
        if not left:
            raise Refusal(f"There is nothing for {taker.name} to pick up within reach.")
        return left
    words.position = start
    while not taken or _list_goes_on(words):
        taken.append(words.named(left, f"lying next to {taker.name}"))
        left.remove(taken[-1])
    return taken


def _list_goes_on(words: Words) -> bool:
    start = words.position
    if words.maybe(", and", ",", "and") and not words.maybe("equip", "use"):
        return True
    words.position = start
    return False


def _read_gear(words: Words, among: list[Gear], what: str) -> Pile:
    chosen = [words.named(among, what)]
    while _list_goes_on(words):
        chosen.append(words.named(among, what))
    if problem := next(slot_problems(tuple(replace(gear, count=1) for gear in chosen)), None):
        raise Refusal(sentence(problem))
    return tuple(chosen)


def _at_leisure(referee: Referee, creature: Sheet) -> bool:
    """Between maps, handling gear takes no time. Otherwise it is done on the creature's turn."""
    if between_maps(referee.state, creature) and referee.ledger.underway and creature.standing:
        return True
    referee.on_turn(creature)
    return False


def _read_own_gear(creature: Sheet, words: Words) -> Pile:
    chosen = _read_gear(words, [*creature.pack, *creature.equipped], f"gear that {creature.name} has")
    if all(gear in creature.equipped for gear in chosen):
        raise Refusal(f"{creature.name} already has that equipped.")
    return chosen


def equip(referee: Referee, creature: Sheet, words: Words) -> None:
    at_leisure = _at_leisure(referee, creature)
    chosen = _read_own_gear(creature, words)
    put_on(referee, referee[creature.name], chosen)
    if not at_leisure and any(gear.in_hand and gear not in creature.equipped for gear in chosen):
        spend_action(referee, creature)


def wear(referee: Referee, creature: Sheet, words: Words) -> None:
    """Equips a character before a map's first round, without starting it."""
    require_between_maps(referee, creature, "Gear is changed at no cost")
    put_on(referee, creature, _read_own_gear(creature, words))


def put_on(referee: Referee, creature: Sheet, chosen: Pile) -> None:
    for gear in chosen:
        if gear not in creature.equipped:
            _require_changeable(referee, creature, gear)
            require_mec(referee, creature, gear)
    referee.update(wielding(creature, chosen))
    referee.note(f"{creature.name} equips {listed((gear.name for gear in chosen), 'and')}.", creature)


def _require_changeable(referee: Referee, wearer: Sheet, gear: Gear) -> None:
    if not gear.in_hand:
        require_out_of_combat(referee, wearer, "Armor can be changed")


def unequip(referee: Referee, creature: Sheet, words: Words) -> None:
    require_alive(creature)
    chosen = _read_gear(words, [*creature.equipped], f"gear that {creature.name} has equipped")
    for gear in chosen:
        _require_changeable(referee, creature, gear)
    if not between_maps(referee.state, creature):
        referee.on_turn(creature)
        if any(gear.in_hand for gear in chosen):
            spend_action(referee, creature)
    referee.update(given(replace(creature, equipped=tuple(g for g in creature.equipped if g not in chosen)), *chosen))
    referee.note(f"{creature.name} puts away {listed((gear.name for gear in chosen), 'and')}.", creature)


def part_with(referee: Referee, holder: Sheet, words: Words) -> Gear:
    """Reads `Arrow` (all of them) or `5 Arrow`, and takes that from the holder."""
    holder = referee[holder.name]
    owned = (*holder.pack, *holder.equipped)
    item = words.maybe_named(owned)
    count = None if item else words.maybe_number()
    item = item or words.named(owned, f"an item that {holder.name} has")
    if count is not None and not 1 <= count <= item.count:
        raise Refusal(f"{holder.name} has {item.count} {item.name}.")
    if item not in holder.pack:
        _require_changeable(referee, holder, item)
    referee.update(without(holder, item, count or item.count))
    return replace(item, count=count or item.count, owner=holder.name if item.attuned else item.owner, attuned=False)


def drop(referee: Referee, holder: Sheet, words: Words) -> None:
    _at_leisure(referee, holder)
    items = [part_with(referee, holder, words)]
    while _list_goes_on(words):
        items.append(part_with(referee, holder, words))
    square = read_square(words, referee.state, holder) if words.maybe("at", "on") else holder.at
    reach.require_adjacent(referee, holder, square)
    if not _takes_items(referee.state, square):
        raise Refusal(f"There is no room to put anything at {written(square)}.")
    referee.put_down(items, square)
    referee.note(f"{holder.name} drops {listed((item.label for item in items), 'and')}.", holder)


def _takes_items(state: State, square: Square) -> bool:
    chest = state.board.chest_at(square)
    return chest.open if chest else state.board.has_room(square)


def hand(referee: Referee, giver: Sheet, words: Words) -> None:
    require_between_maps(referee, giver, "Items are handed over")
    item = part_with(referee, giver, words)
    words.expect("to")
    friends = [friend for friend in living(referee.state, giver.side) if friend.name != giver.name]
    taker = referee.update(given(words.named(friends, f"one of {giver.name}'s companions"), item))
    referee.note(f"{giver.name} hands {item.label} to {taker.name}.", giver, taker)
