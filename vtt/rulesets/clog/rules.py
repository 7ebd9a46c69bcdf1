"""The clog ruleset, as the engine sees it."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace
from functools import partial

from pydantic import JsonValue

from vtt.board.squares import Square, manhattan
from vtt.engine.mechanics.moving import reachable_squares
from vtt.engine.mechanics.piles import counts, stacked
from vtt.engine.mechanics.ranges import squares_in_range
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Offer, Panel, Row, Toggle, Turn
from vtt.engine.model.schema import Entry, dumped
from vtt.engine.model.state import SIDES
from vtt.engine.model.traits import showing
from vtt.engine.model.view import Mark, Side, Token
from vtt.engine.orders.words import Words, spelled
from vtt.engine.ruleset import Ruleset
from vtt.engine.secrecy.fog import in_view
from vtt.engine.secrecy.knowledge import knowledge
from vtt.engine.secrecy.perception import Notice
from vtt.rulesets.clog import (
    attacks,
    commands,
    display,
    offers,
    opponent,
    order_entry,
    panels,
    short_forms,
    spells,
    upkeep,
)
from vtt.rulesets.clog.acts import mend
from vtt.rulesets.clog.budget import shortfall
from vtt.rulesets.clog.contact import gait, pace
from vtt.rulesets.clog.forecast import unbidden_marches
from vtt.rulesets.clog.free_actions import FREE_ACTIONS
from vtt.rulesets.clog.idle_keys import idle_keys
from vtt.rulesets.clog.ledger import Line, Log, Referee, State
from vtt.rulesets.clog.phases import close_the_log
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import Gear, Sheet, Spell, Weapon

_PUBLIC = (
    *("hp", "members", "max_hp", "armor", "pc", "mounted"),
    *("disordered", "weapon", "missile", "frontage", "extends", "attached", "exposed", "routed", "prone", "helpless"),
    *("stunned", "dragging", "lost", "aimed", "shaken"),
)
_REPORTED = (
    *("max_hp", "armor", "str", "dex", "morale", "loyalty", "pc", "mounted", "disordered", "surprise", "unit"),
    *("disposition", "weapon", "missile", "frontage", "attached", "exposed", "prone", "stunned", "lost", "aimed"),
)


class Clog(Ruleset[Sheet, Gear, Log]):
    """The Combat Log ruleset: both sides write their orders in secret, and the round is then played in phases."""

    name, title = "clog", "Combat Log"
    creature, item, ledger = Sheet, Gear, Log
    creature_forms, item_forms = short_forms.CREATURES, short_forms.ITEMS
    shelves = {"weapon": Weapon, "spell": Spell}
    verbs = {
        **{verb: partial(order_entry.write, verb) for verb in (*order_entry.READERS, "charge")},
        **FREE_ACTIONS,
        "free": order_entry.free,
        "cancel": order_entry.cancel,
    }
    climbs = True
    commands = commands.COMMANDS
    has_loot = True

    def start(self, referee: Referee) -> None:
        referee.ledger = replace(referee.ledger, lines=(), columns=(), sightings=())

    def end(self, referee: Referee) -> None:
        close_the_log(referee)

    def settle(self, referee: Referee) -> None:
        upkeep.settle(referee)

    def turn(self, state: State) -> Turn:
        side = state.ledger.ambush
        writers = [creature.name for each in SIDES if side in (None, each) for creature in state.standing(each)]
        names = tuple(sorted(writers, key=state.places.__getitem__))
        label = {None: "Write your orders", "party": "The party has surprise", "foes": "The party is surprised"}[side]
        return Turn(names=names, side=side, label=label, ends="Play the round")

    def addressees(self, state: State) -> Mapping[str, str]:
        return {c.unit: c.name for c in reversed(state.creatures) if c.unit and c.able}

    def offers(self, state: State, creature: Sheet) -> Iterable[Offer]:
        return offers.offers(state, creature)

    def choose(self, state: State, creature: Sheet) -> str | None:
        return opponent.choose(state, creature)

    def weigh(self, referee: Referee, creature: Sheet, verb: str, words: Words) -> None:
        if verb not in order_entry.READERS and verb != "charge":
            super().weigh(referee, creature, verb, words)
            return
        line = referee.ledger.line(creature.name)
        for deed in (deeds := order_entry.read_deeds(verb, referee, creature, words)):
            line = line.with_deed(deed)
        referee.ledger = referee.ledger.with_line(line)
        if line.motion and (end := line.motion.path_from(creature.at)[-1]) in referee.board:
            creature = referee.update(replace(creature, at=end))
        play = Round(referee, SIDES)
        for deed in deeds:
            if deed.verb in ("attack", "shoot"):
                attacks.weigh(play, creature, deed)
            elif deed.verb == "execute":
                attacks.execute(play, creature, referee[deed.target], afar=True)
            elif deed.verb == "cast":
                spells.weigh(play, creature, deed)

    def rows(self, state: State, creature: Sheet) -> Iterable[Row]:
        return display.rows(state, creature)

    def max_hp(self, creature: Sheet) -> int:
        return creature.max_hp * len(creature.bodies)

    def turn_left(self, state: State, hero: Sheet) -> str:
        return "No order"

    def token(self, state: State, creature: Sheet) -> Token:
        ledger = state.ledger
        waits = creature.able > 0 and not (ledger.line(creature.name).deeds or ledger.surprised(creature))
        return replace(
            super().token(state, creature),
            members=tuple(min(hp / creature.max_hp, 1) for hp in creature.members),
            pips=display.pips(state, creature),
            ready=waits
            and creature.side != "neutral"
            and not (ledger.sealed and creature.side == "foes")
            and not shortfall(state, creature),
        )

    def marks(self, state: State, selected: Sheet | None, *, gm: bool) -> Iterable[Mark]:
        known = knowledge(self, state, "party") if gm else state
        return *display.marks(state), *known.memoized(unbidden_marches, "party")

    def panels(self, state: State, library: Library, selected: Sheet | None, *, gm: bool) -> Iterable[Panel]:
        return [panels.combat_log(state), *([panels.judgement(state, selected)] if gm else [])]

    def report(self, state: State, creature: Sheet) -> dict[str, JsonValue]:
        sheet = dumped(creature)
        return {
            **{key: sheet[key] for key in _REPORTED},
            "hp": sum(creature.bodies),
            "members": [*creature.members] if creature.team else None,
            "spells": [spell.name for spell in creature.spells],
            "helpless": creature.standing and not creature.able,
            "effects": {"Asleep": creature.wakes_in} if creature.stunned and creature.wakes_in else {},
            "pack": counts((*creature.belt, *creature.pack)),
            "equipped": [weapon.name for weapon in (creature.weapon, creature.missile) if weapon],
            "order": state.ledger.line(creature.name).noted(creature),
        }

    def public(self, state: State, noticed: frozenset[str]) -> Log:
        ledger = state.ledger
        party = {name for name in noticed if state[name].side == "party"}
        return Log(
            options=replace(ledger.options, pause=False),
            lines=tuple(line for line in ledger.lines if line.name in party),
            columns=tuple(replace(c, records=tuple(r for r in c.records if r.seen)) for c in ledger.columns),
            ambush=ledger.ambush,
            berths=tuple(berth for berth in ledger.berths if berth[0] in party),
            sightings=tuple(sighting for sighting in ledger.sightings if sighting[0] == "party"),
            sealed=True,
        )

    def public_foe(self, foe: Sheet, *, veiled: bool) -> Sheet:
        seen = showing(foe, *_PUBLIC)
        if not veiled:
            return seen
        return replace(seen, hp=6, max_hp=6, armor=0).with_bodies([6 if hp else 0 for hp in foe.bodies])

    def notices(self, state: State, side: Side, enemy: Sheet) -> Notice | None:
        if enemy.attached and enemy.attached in state and state[enemy.attached].hidden:
            return None
        eyes = state.memoized(self.eyes, side)
        return "seen" if any(in_view(state, side, eyes, square) for square in enemy.covering(enemy.at)) else None

    def sensed(self, state: State) -> Container[str]:
        return ()

    def threatened(self, state: State, creature: Sheet) -> frozenset[Square]:
        if not creature.able:
            return frozenset()
        ends = reachable_squares(gait(state, creature, pace(state, creature, Line(creature.name))), creature.at)
        shot = creature.missile.bands[-1] if creature.missile and creature.missile.ready else 1
        reach = max([shot, *(spell.range for spell in creature.spells if spell.left != 0 and not spell.heal)])
        return squares_in_range(
            state, (square for end in ends for square in creature.covering(end)), reach, self.distance
        )

    def distance(self, a: Square, b: Square) -> int:
        return manhattan(a, b)

    def looted(self, fallen: Sheet, library: Library) -> tuple[Sheet, tuple[Gear, ...]]:
        return replace(fallen, belt=(), pack=()), (*fallen.belt, *fallen.pack)

    def toggles(self, library: Library, creature: Sheet) -> Iterable[Toggle]:
        sets = f"set {spelled(creature.name)}"
        yield Toggle("Prone", creature.prone, f"{sets} prone {not creature.prone}")
        yield Toggle("Helpless", creature.helpless, f"{sets} helpless {not creature.helpless}")
        yield Toggle("Stunned", bool(creature.stunned), f"{sets} stunned {0 if creature.stunned else creature.able}")

    def given(self, creature: Sheet, item: Gear) -> Sheet:
        return replace(creature, belt=stacked(creature.belt, item))

    def warnings(self, entry: Entry) -> Iterable[str]:
        return idle_keys(entry)

    def take_damage(self, referee: Referee, creature: Sheet, amount: int, remark: str) -> None:
        if any(creature.bodies):
            attacks.wound(Round(referee, ()), creature, amount, remark=remark)

    def take_healing(self, referee: Referee, creature: Sheet, amount: int) -> None:
        mend(referee, creature, amount)

    def travelled(self, traveller: Sheet, *, rested: bool) -> Sheet:
        fresh = replace(traveller, frontage=1, attached=None, burden=None, dragging=False, aimed=0, work=None, apart=0)
        if not rested:
            return fresh
        fresh = replace(fresh, routed=False, disordered=False, prone=False, stunned=0, wakes_in=0, wavering=False)
        known = tuple(replace(spell, cast=0) for spell in fresh.spells)
        bodies = [0 if member in fresh.beyond_help else fresh.max_hp for member in range(len(fresh.bodies))]
        return replace(fresh, spells=known).with_bodies(bodies)

    def alerted(self, state: State) -> State:
        alert = tuple(replace(creature, surprise=False) for creature in state.creatures)
        return replace(state, creatures=alert, ledger=replace(state.ledger, ambush=None))


RULESET = Clog()
