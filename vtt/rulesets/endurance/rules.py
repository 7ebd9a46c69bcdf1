"""The endurance ruleset, as the engine sees it."""

from collections.abc import Container, Iterable, Mapping
from dataclasses import replace

from pydantic import JsonValue

from vtt.board.squares import Square
from vtt.engine.mechanics.doors import door_verbs
from vtt.engine.mechanics.initiative import Initiative, roll_initiative
from vtt.engine.mechanics.moving import on_foot, reachable_squares
from vtt.engine.mechanics.ranges import squares_in_range
from vtt.engine.mechanics.relations import covered
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Offer, Panel, Row, Turn
from vtt.engine.model.schema import Entry
from vtt.engine.model.state import Item
from vtt.engine.model.traits import showing
from vtt.engine.model.view import Mark, Side, Token
from vtt.engine.referees.referee import Throw
from vtt.engine.ruleset import Ruleset
from vtt.engine.secrecy.fog import eyes_of
from vtt.engine.secrecy.knowledge import knowledge
from vtt.engine.secrecy.perception import Notice
from vtt.engine.text.phrases import plural
from vtt.rulesets.endurance import awareness, commands, display, offers, opponent, short_forms, strangers, verbs
from vtt.rulesets.endurance.abilities import end_effects, let_go, restore, suffer
from vtt.rulesets.endurance.idle_keys import idle_keys
from vtt.rulesets.endurance.ledger import Referee, State, Tally, Used, in_combat
from vtt.rulesets.endurance.sheet import SKILLS, Ability, Effect, Sheet

_PUBLIC = ("precision", "awareness", "discretion", "blind", "deaf", "abilities", "status", "concentrating")
_DEFENCES = ("endurance", "max_endurance", "prowess", "reflexes")


def _initiative(creature: Sheet) -> Throw:
    return creature.throw("awareness", "for initiative")


class Endurance(Ruleset[Sheet, Item, Tally]):
    """The endurance ruleset: 2d6 contests in order of initiative, in which awareness decides who can be attacked."""

    name, title, unit = "endurance", "Endurance", "m"
    creature, item, ledger = Sheet, Item, Tally
    creature_forms = short_forms.CREATURES
    verbs = {
        "move": verbs.move,
        "attack": verbs.attack,
        "use": verbs.use,
        "hide": verbs.hide,
        "act": verbs.act,
        **door_verbs(verbs.spend_action),
        "release": verbs.release,
        "recover": verbs.recover,
    }
    any_time = frozenset({"use", "release", "recover"})
    commands = commands.COMMANDS
    shelves = {"ability": Ability}

    def start(self, referee: Referee) -> None:
        initiative = roll_initiative(referee, _initiative)
        referee.ledger = replace(referee.ledger, initiative=initiative, reacted=(), combat=True)
        self._begin_turn(referee)

    def end(self, referee: Referee) -> None:
        initiative = referee.ledger.initiative.advanced(referee)
        referee.ledger = replace(referee.ledger, initiative=initiative)
        self._begin_turn(referee)

    def _begin_turn(self, referee: Referee) -> None:
        ledger, name = referee.ledger, referee.ledger.initiative.current
        referee.ledger = replace(ledger, used=Used(), reacted=tuple(other for other in ledger.reacted if other != name))
        end_effects(referee, lambda effect: name is not None and effect.source == name and not effect.held)

    def turn(self, state: State) -> Turn:
        return state.ledger.initiative.turn(state)

    def initiative_order(self, state: State) -> Initiative:
        return state.ledger.initiative

    def settle(self, referee: Referee) -> None:
        for creature in referee.state.creatures:
            if creature.concentrating and not creature.able:
                let_go(referee, creature)
        state = referee.state

        def lapsed(effect: Effect) -> bool:
            if effect.source is None or effect.source not in state:
                # From one side's knowledge, a source may be missing only because it is unnoticed.
                return effect.source is not None and state.secrets
            source = state[effect.source]
            return not source.standing or (effect.held and source.concentrating != effect.name)

        end_effects(referee, lapsed)
        awareness.take_in(referee)
        strangers.recognise(referee)
        if state.secrets and state.round and referee.ledger.combat != (combat := in_combat(referee.state)):
            referee.ledger = replace(referee.ledger, combat=combat)
        if (initiative := referee.ledger.initiative.joined(referee, _initiative)) is not referee.ledger.initiative:
            referee.ledger = replace(referee.ledger, initiative=initiative)

    def eyes(self, state: State, side: Side) -> list[Square]:
        return eyes_of(state.board, (creature for creature in state.standing(side) if creature.sighted))

    def notices(self, state: State, side: Side, enemy: Sheet) -> Notice | None:
        if super().notices(state, side, enemy):
            return "seen"
        return "sensed" if enemy.standing and enemy.name in state.memoized(awareness.pooled, side) else None

    def sensed(self, state: State) -> Container[str]:
        return state.memoized(awareness.pooled, "party")

    def aliases(self, state: State) -> Mapping[str, str]:
        """The party's knowledge is dear to make, and is needed only if it is aware of someone that it has not seen."""
        heard = state.memoized(awareness.pooled, "party").difference(state.ledger.sighted)
        return strangers.aliases(knowledge(self, state, "party")) if heard or not state.secrets else {}

    def addressees(self, state: State) -> Mapping[str, str]:
        return {alias: name for name, alias in self.aliases(state).items()}

    def disguised(self, known: State) -> State:
        return strangers.disguised(known)

    def awake(self, state: State, foe: Sheet) -> bool:
        """Sneaking up on a foe is played turn by turn too."""
        return bool(foe.aware or foe.lead or awareness.watchers(state, foe))

    def public(self, state: State, noticed: frozenset[str]) -> Tally:
        ledger = state.ledger
        current = ledger.initiative.current
        ours = current is not None and current in noticed and state[current].side == "party"
        nameless = noticed.difference(ledger.sighted)
        unsighted = (foe for foe in state.standing("foes") if foe.name in nameless)
        return Tally(
            unnamed=tuple(foe.name for foe in unsighted if self.notices(state, "party", foe) == "sensed"),
            options=ledger.options,
            initiative=ledger.initiative.public(noticed),
            used=ledger.used if ours else Used(),
            combat=in_combat(state),
            reacted=tuple(name for name in ledger.reacted if name in noticed),
        )

    def public_foe(self, foe: Sheet, *, veiled: bool) -> Sheet:
        effects = tuple(replace(effect, source=None) for effect in foe.effects)
        if veiled:
            return replace(showing(foe, *_PUBLIC), effects=effects, max_endurance=3)
        return replace(showing(foe, *_PUBLIC, *_DEFENCES), effects=effects)

    def offers(self, state: State, creature: Sheet) -> Iterable[Offer]:
        return offers.offers(state, creature)

    def choose(self, state: State, creature: Sheet) -> str | None:
        return opponent.choose(state, creature)

    def rows(self, state: State, creature: Sheet) -> Iterable[Row]:
        return display.rows(state, creature)

    def max_hp(self, creature: Sheet) -> int:
        return max(creature.max_endurance, creature.endurance)

    def turn_left(self, state: State, hero: Sheet) -> str:
        return f"{plural(state.ledger.actions_left(hero), 'action')} · {state.ledger.metres_left(hero)} m"

    def token(self, state: State, creature: Sheet) -> Token:
        ledger = state.ledger
        on_turn = ledger.initiative.is_turn_of(state, creature)
        ready = on_turn and bool(ledger.actions_left(creature) or ledger.metres_left(creature))
        pips = tuple(display.pips(state, creature)) if creature.standing else ()
        return replace(super().token(state, creature), pips=pips, ready=ready)

    def marks(self, state: State, selected: Sheet | None, *, gm: bool) -> Iterable[Mark]:
        return display.marks(state, selected) if gm and selected else ()

    def panels(self, state: State, library: Library, selected: Sheet | None, *, gm: bool) -> Iterable[Panel]:
        return [commands.awareness_panel(state)] if gm else []

    def report(self, state: State, creature: Sheet) -> dict[str, JsonValue]:
        effects: dict[str, JsonValue] = {effect.name: effect.bonus for effect in creature.effects}
        return {
            **{skill: creature.level(skill) for skill in SKILLS},
            "endurance": creature.endurance,
            "max_endurance": creature.max_endurance,
            "speed": creature.speed,
            "blind": not creature.sighted,
            "deaf": not creature.hearing,
            "abilities": [ability.name for ability in creature.abilities],
            "aware": [*creature.aware],
            "concentrating": creature.concentrating,
            "effects": effects,
        }

    def threatened(self, state: State, creature: Sheet) -> frozenset[Square]:
        if not creature.able:
            return frozenset()
        reach = max([1, *(a.range + a.area for a in creature.abilities if a.speed == "attack")])
        origins = covered(creature, reachable_squares(on_foot(state, creature, creature.speed), creature.at))
        return squares_in_range(state, origins, reach, self.distance)

    def warnings(self, entry: Entry) -> Iterable[str]:
        return idle_keys(entry)

    def take_damage(self, referee: Referee, creature: Sheet, amount: int, remark: str) -> None:
        suffer(referee, creature, amount, remark)

    def take_healing(self, referee: Referee, creature: Sheet, amount: int) -> None:
        restore(referee, creature, amount)

    def travelled(self, traveller: Sheet, *, rested: bool) -> Sheet:
        traveller = replace(traveller, aware=(), lead=None, hiding=False, concentrating=None, effects=())
        return replace(traveller, status="ok", endurance=traveller.max_endurance) if rested else traveller

    def alerted(self, state: State) -> State:
        return state.with_creatures(
            *(replace(c, aware=tuple(enemy.name for enemy in state.enemies(c))) for c in state.creatures)
        )


RULESET = Endurance()
