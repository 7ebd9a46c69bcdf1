"""Skirmish as the engine sees it."""

from collections.abc import Iterable, Mapping

from pydantic import JsonValue

from vtt.board.squares import Square, chebyshev, manhattan, neighbours
from vtt.engine.mechanics.initiative import side_turn
from vtt.engine.mechanics.moving import reachable_squares
from vtt.engine.mechanics.ranges import squares_in_range
from vtt.engine.mechanics.relations import covered, has_line
from vtt.engine.model.frozen import replace
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Offer, Panel, Row, Toggle, Turn
from vtt.engine.model.schema import Entry, Toml
from vtt.engine.model.traits import showing
from vtt.engine.model.view import Token
from vtt.engine.orders.words import spelled
from vtt.engine.ruleset import Ruleset
from vtt.rulesets.skirmish import (
    attacks,
    commands,
    display,
    dungeon,
    growth,
    idle_keys,
    inventory,
    movement,
    offers,
    opponent,
    pack,
    powers,
    recovery,
    shops,
    short_forms,
    spellbooks,
    turns,
    wording,
)
from vtt.rulesets.skirmish.content import Effect, Gear, Talent
from vtt.rulesets.skirmish.gm_panel import gm_panel
from vtt.rulesets.skirmish.harm import restore_hp, wound
from vtt.rulesets.skirmish.ledger import Options, Referee, State, Tally, spending
from vtt.rulesets.skirmish.panels import panels
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.shop_panels import stock_panel
from vtt.rulesets.skirmish.sleep import roused

_BETWEEN_TURNS = {
    "pick up": inventory.pick_up,
    "drop": inventory.drop,
    "equip": inventory.equip,
    "unequip": inventory.unequip,
    "wear": inventory.wear,
    "hand": inventory.hand,
    "scribe": spellbooks.scribe,
    "raise": growth.raise_,
    "learn": growth.learn,
    "unlearn": growth.unlearn,
    "buy": shops.buy,
    "sell": shops.sell,
    "trade with": shops.trade,
}
_PUBLIC = ("awake", "dead", "lulled", "vulnerable", "level", "morale", "atk", "mec", "mag", "mp", "move", "cap")
_DEFENCES = ("def_", "vit", "max_hp", "hp", "equipped", "effects", "talents", "cooldowns")
_NEW_HERO: Toml = {"side": "party", "morale": 2, "money": 60, "newcomer": True}


class Skirmish(Ruleset[Sheet, Gear, Tally]):
    """The skirmish ruleset: sides take turns, with a Move and an Action each, and the attack roll is the damage."""

    name, title = "skirmish", "Skirmish"
    creature, item, ledger = Sheet, Gear, Tally
    creature_forms, item_forms = short_forms.CREATURES, short_forms.ITEMS
    shelves = {"effect": Effect, "talent": Talent}
    verbs = {
        "move": movement.move,
        "swim": movement.swim,
        "attack": attacks.attack,
        "melee attack": attacks.attack,
        "ranged attack": attacks.shoot,
        "sweep": attacks.sweep,
        "shoot": attacks.shoot,
        "cast": powers.cast,
        "talent": powers.talent,
        "use": inventory.use,
        "recover": recovery.recover,
        "focus": recovery.focus,
        "bandage": recovery.bandage,
        "meditate": recovery.meditate,
        "morale": recovery.morale,
        "search": dungeon.search,
        "open": dungeon.open_,
        "close": dungeon.close,
        "lockpick": dungeon.lockpick,
        "disarm": dungeon.disarm,
        "demolish": dungeon.demolish,
        **_BETWEEN_TURNS,
    }
    any_time = frozenset(_BETWEEN_TURNS)
    commands = commands.COMMANDS
    has_loot = True
    new_map_options = {"market": False}

    def start(self, referee: Referee) -> None:
        turns.start(referee)

    def end(self, referee: Referee) -> None:
        turns.end(referee)

    def settle(self, referee: Referee) -> None:
        turns.settle(referee)

    def turn(self, state: State) -> Turn:
        return side_turn(state, state.ledger.side)

    def offers(self, state: State, creature: Sheet) -> Iterable[Offer]:
        return offers.offers(state, creature)

    def choose(self, state: State, creature: Sheet) -> str | None:
        return opponent.choose(state, creature)

    def rows(self, state: State, creature: Sheet) -> Iterable[Row]:
        return display.rows(state, creature)

    def report(self, state: State, creature: Sheet) -> dict[str, JsonValue]:
        return display.report(state, creature)

    def panels(self, state: State, library: Library, selected: Sheet | None, *, gm: bool) -> Iterable[Panel]:
        if selected:
            yield from panels(state, library, selected)
        if gm and selected and selected.side == "neutral":
            yield stock_panel(library, selected)
        if gm:
            yield gm_panel(state, library, selected)

    def max_hp(self, creature: Sheet) -> int:
        return creature.full_hp

    def turn_left(self, state: State, hero: Sheet) -> str:
        so_far = spending(state, hero)
        return "Action" if so_far.moved else "Move" if so_far.acted else "Move · Action"

    def token(self, state: State, creature: Sheet) -> Token:
        so_far = spending(state, creature)
        is_up = creature.standing and not (creature.asleep or creature.stunned) and creature.side == state.ledger.side
        ready = is_up and not (so_far.moved and so_far.acted)
        return replace(super().token(state, creature), pips=tuple(display.pips(state, creature)), ready=ready)

    def public(self, state: State, noticed: frozenset[str]) -> Tally:
        ledger = state.ledger
        return Tally(
            options=Options(market=ledger.options.market),
            side=ledger.side,
            spent=tuple(entry for entry in ledger.spent if entry.name in noticed),
            sprung=ledger.sprung,
            fallen=tuple(name for name in ledger.fallen if name in noticed),
            underway=ledger.underway,
            searched=ledger.searched,
        )

    def public_foe(self, foe: Sheet, *, veiled: bool) -> Sheet:
        """What anyone can see of it: not its pack, its worth or its mind."""
        known = showing(foe, *_PUBLIC, *(() if veiled else _DEFENCES))
        if foe.side == "neutral" and foe.stock is not None:
            known = replace(known, stock=tuple(ware.without_handout() for ware in foe.stock if ware.price is not None))
        if not veiled:
            return known
        weapons = tuple(replace(gear, armor=0) for gear in foe.equipped if gear.weapon)
        effects = tuple(replace(effect, armor=0) for effect in foe.effects)
        return replace(known, hp=known.hp if foe.hp else 0, equipped=weapons, effects=effects)

    def awake(self, state: State, foe: Sheet) -> bool:
        return foe.awake

    def threatened(self, state: State, creature: Sheet) -> frozenset[Square]:
        board = state.board
        afloat = movement.afloat(state, creature)  # Swimming takes the Action that an attack needs.
        origins = covered(
            creature, [creature.at] if afloat else reachable_squares(movement.walking(state, creature), creature.at)
        )
        squares = squares_in_range(state, origins, 1, chebyshev)
        if (weapon := creature.held("melee")) and weapon.kind == "spear":
            thrusts = ((a, b) for a in origins for b in neighbours(a, ((0, 2), (2, 0), (0, -2), (-2, 0))))
            squares |= {b for a, b in thrusts if board.has_room(b) and has_line(board, a, b)}
        spells = (spell for spell, _ in powers.spells_of(creature))
        ranges = [p.range for p in (*spells, *creature.talents) if p.harmful and p.range and p.mp <= creature.mp]
        if bow := creature.held("ranged"):
            ranges.append(bow.reach)
        return squares | squares_in_range(state, origins, max(ranges), self.distance) if ranges else squares

    def distance(self, a: Square, b: Square) -> int:
        return manhattan(a, b)

    def recruits(self, library: Library) -> Mapping[str, Toml]:
        return {"New hero": _NEW_HERO, **super().recruits(library)}

    def looted(self, fallen: Sheet, library: Library) -> tuple[Sheet, tuple[Gear, ...]]:
        """A foe's weapon that has no price, and that no library lists, is a part of it: its teeth or its claws."""
        listed = {*library.names(Gear)}

        def is_own(gear: Gear) -> bool:
            is_weapon = gear.kind in ("melee", "great", "spear", "ranged")
            return fallen.side != "party" and is_weapon and not (gear.price or gear.name in listed)

        taken = *(gear for gear in fallen.equipped if not is_own(gear)), *fallen.pack, *(fallen.stock or ())
        return replace(fallen, equipped=tuple(filter(is_own, fallen.equipped)), pack=(), stock=None), taken

    def toggles(self, library: Library, creature: Sheet) -> Iterable[Toggle]:
        who, borne = spelled(creature.name), {effect.name for effect in creature.effects}
        for name in library.names(Effect):
            flip = f"cure {who} of" if name in borne else f"afflict {who} with"
            yield Toggle(name, name in borne, f"{flip} {spelled(name)}")

    def given(self, creature: Sheet, item: Gear) -> Sheet:
        return pack.given(creature, item)

    def take_damage(self, referee: Referee, creature: Sheet, amount: int, remark: str) -> None:
        wound(referee, creature, amount, remark=remark)

    def take_healing(self, referee: Referee, creature: Sheet, amount: int) -> None:
        restore_hp(referee, creature, amount)

    def travelled(self, traveller: Sheet, *, rested: bool) -> Sheet:
        if rested and traveller.side != "party":
            traveller = replace(traveller, awake=False, quiet=0, last_seen=None, post=None)
        return commands.refilled(traveller) if rested else replace(traveller, vulnerable=False)

    def alerted(self, state: State) -> State:
        return state.with_creatures(*map(roused, state.standing("foes")))

    def entry_summary(self, entry: Entry) -> str | None:
        if isinstance(entry, Sheet):
            return wording.stat_line(entry)
        return wording.numbers(entry) if isinstance(entry, Effect | Gear | Talent) else None

    def warnings(self, entry: Entry) -> Iterable[str]:
        return idle_keys.warnings(entry)


RULESET = Skirmish()
