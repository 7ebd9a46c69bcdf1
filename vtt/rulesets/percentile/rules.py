"""The percentile ruleset, as the engine sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from pydantic import JsonValue

from vtt.board.squares import Square
from vtt.engine.mechanics.doors import door_verbs
from vtt.engine.mechanics.initiative import Initiative, roll_initiative
from vtt.engine.mechanics.moving import on_foot, reachable_squares
from vtt.engine.mechanics.piles import counts
from vtt.engine.mechanics.ranges import squares_in_range
from vtt.engine.mechanics.relations import covered
from vtt.engine.model.chances import average
from vtt.engine.model.events import Term
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Offer, Panel, Row, Turn
from vtt.engine.model.schema import Entry, Toml, dumped
from vtt.engine.model.state import bounded
from vtt.engine.model.traits import showing
from vtt.engine.model.view import Token
from vtt.engine.referees.referee import Throw
from vtt.engine.ruleset import Ruleset
from vtt.rulesets.percentile import display, offers, opponent, preparing, short_forms, verbs
from vtt.rulesets.percentile.bestiary import Beast, Encounter, Modification, Setup
from vtt.rulesets.percentile.idle_keys import idle_keys
from vtt.rulesets.percentile.ledger import Referee, State, Tally, Used
from vtt.rulesets.percentile.panels import encounters_panel
from vtt.rulesets.percentile.sheet import Sheet, Treasure
from vtt.rulesets.percentile.stances import keep_watch

_PUBLIC = ("dexterity", "intelligence", "move", "surprised")
_DEFENCES = ("hp", "max_hp", "coordination", "evade", "dodge", "parry")
_REPORTED = (
    *("hp", "max_hp", "dexterity", "coordination", "intelligence", "move", "evade", "dodge", "parry"),
    *("modification_points", "stance", "surprised"),
)


def _initiative(creature: Sheet) -> Throw:
    return Throw(creature, "for initiative", "d100", (Term(creature.coordination, "coordination", creature.name),))


class Percentile(Ruleset[Sheet, Treasure, Tally]):
    """The percentile ruleset: opposed d100 rolls in order of initiative, and encounters rolled from a bestiary."""

    name, title = "percentile", "Percentile"
    creature, item, ledger = Sheet, Treasure, Tally
    creature_forms, item_forms = short_forms.CREATURES, short_forms.ITEMS
    verbs = {
        "move": verbs.move,
        "attack": verbs.attack,
        "evade": verbs.evade,
        "use": verbs.use,
        "pick up": verbs.pick_up,
        "drop": verbs.drop,
        **door_verbs(verbs.require_ready),
    }
    any_time = frozenset({"evade"})
    commands = preparing.COMMANDS
    shelves = {"bestiary": Beast, "modification": Modification, "setup": Setup, preparing.SHELF: Encounter}

    def start(self, referee: Referee) -> None:
        initiative = roll_initiative(referee, _initiative)
        referee.ledger = replace(referee.ledger, initiative=initiative, used=Used())

    def end(self, referee: Referee) -> None:
        for creature in (referee[name] for name in self.turn(referee.state).names):
            if creature.surprised:
                referee.update(replace(creature, surprised=False))
        initiative = referee.ledger.initiative.advanced(referee)
        referee.ledger = replace(referee.ledger, initiative=initiative, used=Used())

    def turn(self, state: State) -> Turn:
        return state.ledger.initiative.turn(state)

    def initiative_order(self, state: State) -> Initiative:
        return state.ledger.initiative

    def settle(self, referee: Referee) -> None:
        for creature in referee.state.creatures:
            if creature.pack and not creature.standing:
                verbs.let_fall(referee, creature, [*creature.pack])
        keep_watch(referee)
        if (initiative := referee.ledger.initiative.joined(referee, _initiative)) is not referee.ledger.initiative:
            referee.ledger = replace(referee.ledger, initiative=initiative)

    def awake(self, state: State, foe: Sheet) -> bool:
        return foe.stance != "peaceful"

    def public(self, state: State, noticed: frozenset[str]) -> Tally:
        initiative = state.ledger.initiative.public(noticed)
        return Tally(initiative=initiative, used=state.ledger.used if initiative.current else Used())

    def public_foe(self, foe: Sheet, *, veiled: bool) -> Sheet:
        """Its pack and its set-up are secret. What it wields or wears shows only in its attacks and sums."""
        shown = replace(showing(foe, *_PUBLIC), attacks=tuple(foe.arsenal), offense=foe.total("offense"))
        if veiled:
            return replace(shown, hp=20 if foe.hp else 0, max_hp=20)
        defense = foe.total("defense") - getattr(foe, foe.evade)
        return replace(
            shown, **{key: getattr(foe, key) for key in _DEFENCES}, defense=defense, armor=foe.total("armor")
        )

    def offers(self, state: State, creature: Sheet) -> Iterable[Offer]:
        return offers.offers(state, creature)

    def choose(self, state: State, creature: Sheet) -> str | None:
        return opponent.choose(state, creature)

    def rows(self, state: State, creature: Sheet) -> Iterable[Row]:
        return display.rows(state, creature)

    def entry_summary(self, entry: object) -> str | None:
        return entry.summary if isinstance(entry, Treasure) else None

    def turn_left(self, state: State, hero: Sheet) -> str:
        used = state.ledger.used_by(hero)
        return "Attack" if used.moved else "Move · Attack" if any(map(used.strikes_left, hero.arsenal)) else "Move"

    def token(self, state: State, creature: Sheet) -> Token:
        used = state.ledger.used_by(creature)
        on_turn = state.ledger.initiative.is_turn_of(state, creature)
        ready = on_turn and not creature.surprised and (not used.moved or any(map(used.strikes_left, creature.arsenal)))
        pips = tuple(display.pips(creature)) if creature.standing else ()
        return replace(super().token(state, creature), pips=pips, ready=ready)

    def panels(self, state: State, library: Library, selected: Sheet | None, *, gm: bool) -> Iterable[Panel]:
        return [encounters_panel(state, library, selected)] if gm else []

    def report(self, state: State, creature: Sheet) -> dict[str, JsonValue]:
        return {
            **{key: getattr(creature, key) for key in _REPORTED},
            "offense": creature.total("offense"),
            "defense": creature.total("defense") - getattr(creature, creature.evade),
            "armor": creature.total("armor"),
            "sentient": creature.sentient,
            "attacks": [attack.name for attack in creature.arsenal],
            "modifications": [*creature.modifications],
            "pack": counts(creature.pack),
            "equipped": [item.name for item in creature.in_use],
        }

    def threatened(self, state: State, creature: Sheet) -> frozenset[Square]:
        if creature.surprised or not creature.arsenal:
            return frozenset()
        reach = max(attack.range for attack in creature.arsenal)
        origins = covered(creature, reachable_squares(on_foot(state, creature, creature.move), creature.at))
        return squares_in_range(state, origins, reach, self.distance)

    def recruits(self, library: Library) -> Mapping[str, Toml]:
        """The bestiary's creatures too, with average damage-points."""
        beasts: dict[str, Toml] = {}
        for beast in library.all(Beast):
            table = dumped(beast.creature((0, 0), bounded(round(average(beast.hp)), 1)), brief=True)
            beasts[beast.name] = {key: value for key, value in table.items() if key not in ("name", "at", "max_hp")}
        return {**beasts, **super().recruits(library)}

    def given(self, creature: Sheet, item: Treasure) -> Sheet:
        return creature.carrying(item)

    def warnings(self, entry: Entry) -> Iterable[str]:
        return idle_keys(entry)

    def travelled(self, traveller: Sheet, *, rested: bool) -> Sheet:
        return replace(traveller, surprised=False, lead=None, hp=traveller.max_hp if rested else traveller.hp)

    def alerted(self, state: State) -> State:
        """Each knows where to look, so that a fight behind a corner still begins."""
        leads = ((c, next((enemy.at for enemy in state.enemies(c)), None)) for c in state.creatures)
        return state.with_creatures(*(replace(c, stance="hostile", surprised=False, lead=lead) for c, lead in leads))


RULESET = Percentile()
