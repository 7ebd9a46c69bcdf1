"""The freeform ruleset, as the engine sees it."""

from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import partial

from pydantic import JsonValue

from vtt import kit
from vtt.rulesets.freeform import attacks, damage, display, editing, extras, movement, offers, opponent, short_forms
from vtt.rulesets.freeform.ledger import Referee, State, Tally
from vtt.rulesets.freeform.sheet import Sheet, Thing, tidy

_PUBLIC = ("speed", "attacks", "squeezed")
_DEFENCES = ("hp", "max_hp", "temp_hp", "ac", "saves")


def _initiative(referee: Referee, creature: Sheet) -> kit.Throw:
    terms = (kit.Term(creature.initiative, "", creature.name),)
    return kit.Throw(creature, "for initiative", referee.ledger.options.initiative, terms)


def _order_of_sides(referee: Referee) -> tuple[kit.Side, ...]:
    """The party wins a tie."""
    party = referee.roll(kit.Throw("party", "for the party's initiative", "1d6"))
    foes = referee.roll(kit.Throw("foes", "for the foes' initiative", "1d6"))
    return ("party", "foes") if party >= foes else ("foes", "party")


class Freeform(kit.Ruleset[Sheet, Thing, Tally]):
    """Any game: it keeps the order, the distances and the numbers, and does the sums if it is given attacks."""

    name, title = "freeform", "Freeform"
    creature, item, ledger = Sheet, Thing, Tally
    lenient = True
    verbs = {
        "move": movement.move,
        "attack": attacks.attack,
        **kit.door_verbs(lambda referee, creature: None),
        "roll": extras.roll,
        "save": extras.save,
        "spend": partial(extras.count, sign=-1),
        "regain": partial(extras.count, sign=1),
    }
    any_time = frozenset({"roll", "save", "spend", "regain"})
    commands = {**damage.COMMANDS, **editing.COMMANDS}
    creature_forms, item_forms = short_forms.CREATURES, short_forms.ITEMS

    def start(self, referee: Referee) -> None:
        options = referee.ledger.options
        if options.by_side:
            referee.ledger = Tally(options=options, sides=_order_of_sides(referee))
        else:
            order = kit.roll_initiative(referee, partial(_initiative, referee), rerolls=False)
            referee.ledger = Tally(options=options, initiative=order)
        self._begin_turn(referee)

    def end(self, referee: Referee) -> None:
        if not referee.ledger.options.by_side:
            order = referee.ledger.initiative.advanced(referee)
            referee.ledger = replace(referee.ledger, initiative=order)
        elif not (sides := referee.ledger.sides[1:]):
            referee.next_round()
            referee.ledger = replace(referee.ledger, sides=_order_of_sides(referee))
        else:
            referee.ledger = replace(referee.ledger, sides=sides)
        self._begin_turn(referee)

    def _begin_turn(self, referee: Referee) -> None:
        referee.ledger = replace(referee.ledger, spent=(), made=())
        for name in self.turn(referee.state).names:
            if referee[name].recharging and referee[name].standing:
                attacks.recharge(referee, referee[name])

    def turn(self, state: State) -> kit.Turn:
        if not state.ledger.options.by_side:
            return state.ledger.initiative.turn(state)
        side: kit.Side = state.ledger.sides[0] if state.ledger.sides else "party"
        names = tuple(c.name for c in state.creatures if c.side == side and (c.standing or side == "party"))
        return kit.Turn(names=names, side=side, label="Party's turn" if side == "party" else "Foes' turn")

    def initiative_order(self, state: State) -> kit.Initiative | None:
        return None if state.ledger.options.by_side else state.ledger.initiative

    def map_scale(self, state: State) -> kit.Scale:
        return state.ledger.scale

    def settle(self, referee: Referee) -> None:
        movement.spread_out(referee)
        state = referee.state
        damage.forget(referee, lambda blow: blow.target not in state or not 0 <= state.round - blow.round <= 1)
        if state.ledger.spent and not state.round:
            referee.ledger = replace(referee.ledger, spent=())
        order = self.initiative_order(state)
        if order and (joined := order.joined(referee, partial(_initiative, referee))) is not order:
            referee.ledger = replace(referee.ledger, initiative=joined)

    def public(self, state: State, noticed: frozenset[str]) -> Tally:
        ledger = state.ledger
        heroes = {name for name in noticed if state[name].side == "party"}
        # An order finds a blow by its number, so none may be left out from before one that is listed.
        shown, blows = {*(heroes if state.veiled else noticed)}, []
        for blow in ledger.blows:
            if not blow.seen:
                shown.discard(blow.target)
            elif blow.target in shown:
                blows.append(blow)
        return Tally(
            options=ledger.options,
            initiative=ledger.initiative.public(noticed),
            sides=ledger.sides,
            spent=tuple(entry for entry in ledger.spent if entry[0] in heroes),
            made=tuple(entry for entry in ledger.made if entry[0] in heroes),
            blows=tuple(blows),
        )

    def public_foe(self, foe: Sheet, *, veiled: bool) -> Sheet:
        if veiled:
            return replace(kit.showing(foe, *_PUBLIC), hp=10 if foe.hp else 0)
        return kit.showing(foe, *_PUBLIC, *_DEFENCES)

    def offers(self, state: State, creature: Sheet) -> Iterable[kit.Offer]:
        return offers.offers(state, creature)

    def choose(self, state: State, creature: Sheet) -> str | None:
        return opponent.choose(state, creature)

    def can_play(self, creature: Sheet) -> bool:
        return bool(creature.attacks)

    def rows(self, state: State, creature: Sheet) -> Iterable[kit.Row]:
        return display.rows(state, creature)

    def entry_summary(self, entry: object) -> str | None:
        return display.numbers(entry) if isinstance(entry, Sheet) else None

    def turn_left(self, state: State, hero: Sheet) -> str:
        scale = state.ledger.scale
        return f"To act · {tidy(max(hero.speed - scale.length(state.ledger.squares_moved(hero)), 0))} {scale.unit}"

    def token(self, state: State, creature: Sheet) -> kit.Token:
        ledger = state.ledger
        if ledger.options.by_side:
            is_ready = state.round > 0 and creature.standing and creature.side in ledger.sides[:1]
        else:
            is_ready = ledger.initiative.is_turn_of(state, creature)
        pips = tuple(display.pips(creature)) if creature.standing else ()
        return replace(super().token(state, creature), size=creature.span, pips=pips, ready=is_ready)

    def panels(self, state: State, library: kit.Library, selected: Sheet | None, *, gm: bool) -> Iterable[kit.Panel]:
        if gm and selected:
            yield editing.panel(selected)
        if state.ledger.blows:
            yield damage.panel(state)

    def report(self, state: State, creature: Sheet) -> dict[str, JsonValue]:
        return {
            **{key: getattr(creature, key) for key in ("hp", "max_hp", "temp_hp", "ac", "initiative")},
            "speed": tidy(creature.speed),
            "moved": state.ledger.scale.length(state.ledger.squares_moved(creature)),
            "saves": {**creature.saves},
            "counters": {**creature.counters},
            "recharging": [*creature.recharging],
        }

    def threatened(self, state: State, creature: Sheet) -> frozenset[kit.Square]:
        if not creature.attacks:
            return frozenset()
        places = kit.reachable_squares(movement.fitting_gait(state, creature, afresh=True), creature.at)
        origins = {square for at in places for square in replace(creature, at=at).squares}
        reach = max(attacks.reach_of(state, attack) for attack in creature.attacks)
        return kit.squares_in_range(state, origins, reach, state.ledger.scale.steps)

    def recruits(self, library: kit.Library) -> Mapping[str, kit.Toml]:
        return {**super().recruits(library), "New hero": {"side": "party"}}

    def take_damage(self, referee: Referee, creature: Sheet, amount: int, remark: str) -> None:
        damage.deal(referee, creature, amount, remark)

    def take_healing(self, referee: Referee, creature: Sheet, amount: int) -> None:
        damage.forget(referee, lambda blow: blow.target == creature.name)
        super().take_healing(referee, creature, amount)

    def travelled(self, traveller: Sheet, *, rested: bool) -> Sheet:
        return replace(traveller, hp=traveller.max_hp, temp_hp=0, recharging=()) if rested else traveller


RULESET = Freeform()
