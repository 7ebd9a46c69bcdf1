"""The A.I.M. system as the engine sees it."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from pydantic import JsonValue

from vtt.board.memory import in_sight
from vtt.board.paths import flood
from vtt.board.squares import Square, neighbours
from vtt.board.terrain import SOLID
from vtt.engine.mechanics.doors import door_verbs
from vtt.engine.mechanics.initiative import side_turn
from vtt.engine.mechanics.piles import counts
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Offer, Panel, Row, Toggle, Turn
from vtt.engine.model.schema import Entry
from vtt.engine.model.state import other, played_by
from vtt.engine.model.traits import showing
from vtt.engine.model.view import Side, Token
from vtt.engine.orders.words import spelled
from vtt.engine.ruleset import Ruleset
from vtt.engine.secrecy.knowledge import notice
from vtt.rulesets.aim import attacks, commands, display, effects, movement, objects, offers, opponent, short_forms
from vtt.rulesets.aim.idle_keys import idle_keys
from vtt.rulesets.aim.ledger import ACTIONS, Referee, State, Tally, can_react, has_turn, may, spend_item
from vtt.rulesets.aim.sheet import SKILLS, Gear, Reaction, Sheet, Status

_PUBLIC = ("mana", "max_mana", "mvmt", "fight", "shoot", "academics", "statuses", "disadvantage")
_DEFENCES = ("hp", "max_hp", "athletics", "stealth", "reactions")


class Aim(Ruleset[Sheet, Gear, Tally]):
    """The A.I.M. ruleset: sides take turns on a map of zones, and each creature has two of three actions."""

    name, title = "aim", "A.I.M."
    creature, item, ledger = Sheet, Gear, Tally
    creature_forms, item_forms = short_forms.CREATURES, short_forms.ITEMS
    shelves = {"reaction": Reaction, "status": Status}
    crowd, unit = movement.CROWD, "zones"
    verbs = {
        "move": movement.move,
        "attack": attacks.attack,
        "throw": attacks.throw,
        "use": objects.use,
        "take": objects.take,
        **door_verbs(spend_item),
    }
    commands = commands.COMMANDS
    has_loot = True

    def start(self, referee: Referee) -> None:
        referee.ledger = Tally(options=referee.ledger.options)

    def end(self, referee: Referee) -> None:
        side = referee.ledger.side
        for creature in referee.state.creatures:
            if played_by(creature) == side and creature.statuses:
                effects.wear_off(referee, creature)
        referee.ledger = replace(referee.ledger, side=other(side), usages=())
        if side == "foes":
            referee.ledger = replace(referee.ledger, reacted=())
            referee.next_round()

    def settle(self, referee: Referee) -> None:
        state, ledger = referee.state, referee.ledger
        if not state.places.keys() >= {*ledger.reacted, *ledger.by_name}:
            ledger = referee.ledger = ledger.among(frozenset((*state.places, *state.away)))
        if state.secrets:
            party, foes = self._lead(state, "party", ledger.party_lead), self._lead(state, "foes", ledger.foes_lead)
            if (party, foes) != (ledger.party_lead, ledger.foes_lead):
                referee.ledger = replace(ledger, party_lead=party, foes_lead=foes)

    def _lead(self, state: State, side: Side, old: Square | None) -> Square | None:
        """Where a side would look for its enemies if it lost sight of them now."""
        for enemy in state.standing(other(side)):
            if notice(self, state, side, enemy):
                return enemy.at
        return None if any(creature.at == old for creature in state.standing(side)) else old

    def turn(self, state: State) -> Turn:
        return side_turn(state, state.ledger.side)

    def offers(self, state: State, creature: Sheet) -> Iterable[Offer]:
        return offers.offers(state, creature) if creature.standing else ()

    def choose(self, state: State, creature: Sheet) -> str | None:
        return opponent.choose(state, creature) if _can_act(state, creature) else None

    def rows(self, state: State, creature: Sheet) -> Iterable[Row]:
        return display.rows(state, creature)

    def turn_left(self, state: State, hero: Sheet) -> str:
        return " · ".join(action for action in ACTIONS if may(state, hero, action))

    def token(self, state: State, creature: Sheet) -> Token:
        pips = tuple(display.pips(state, creature))
        return replace(super().token(state, creature), pips=pips, ready=_can_act(state, creature))

    def panels(self, state: State, library: Library, selected: Sheet | None, *, gm: bool) -> Iterable[Panel]:
        return [commands.status_panel(library, selected)] if gm and selected else []

    def threatened(self, state: State, creature: Sheet) -> frozenset[Square]:
        arms = [gear for gear in creature.pack if gear.kind != "item" or gear.throwable]
        arms = [gear for gear in arms if not gear.mends and gear.mana <= creature.mana]
        board = state.board
        origins = [*flood(movement.gait_of(state, creature, creature.speed), creature.at).costs]
        if any(gear.kind not in attacks.REACH for gear in arms):
            zones = [(x, y) for y, x in np.argwhere(in_sight(board, origins)).tolist()]
        else:
            near = ((origin, zone) for origin in origins for zone in (origin, *neighbours(origin)) if zone in board)
            zones = [zone for origin, zone in near if any(attacks.reaches(state, g, origin, zone) for g in arms)]
        return frozenset(zone for zone in zones if board[zone] not in SOLID)

    def report(self, state: State, creature: Sheet) -> dict[str, JsonValue]:
        return {
            **{key: getattr(creature, key) for key in ("hp", "max_hp", "mana", "max_mana", *SKILLS, "disadvantage")},
            "mvmt": creature.speed,
            "effects": {status.name: status.turns for status in creature.statuses},
            "pack": counts(creature.pack),
            "reactions": [reaction.name for reaction in creature.reactions],
            "can_react": can_react(state, creature),
            "actions": [*state.ledger.usage(creature).actions],
        }

    def public(self, state: State, noticed: frozenset[str]) -> Tally:
        ledger = state.ledger.among(noticed)
        return Tally(
            options=ledger.options,
            side=ledger.side,
            usages=ledger.usages,
            reacted=ledger.reacted,
            party_lead=ledger.party_lead,
        )

    def public_foe(self, foe: Sheet, *, veiled: bool) -> Sheet:
        """Its weapons and spells show, but not the items in its pockets."""
        weapons = tuple(gear for gear in foe.pack if gear.kind != "item")
        if veiled:
            return replace(showing(foe, *_PUBLIC), pack=weapons, hp=10 if foe.hp else 0)
        return replace(showing(foe, *_PUBLIC, *_DEFENCES), pack=weapons)

    def looted(self, fallen: Sheet, library: Library) -> tuple[Sheet, tuple[Gear, ...]]:
        """Spells stay, and so does a foe's weapon that no library lists: its teeth or its claws."""
        listed = {*library.names(Gear)}

        def comes_off(gear: Gear) -> bool:
            return gear.kind != "spell" and (gear.kind == "item" or fallen.side == "party" or gear.name in listed)

        kept = tuple(gear for gear in fallen.pack if not comes_off(gear))
        return replace(fallen, pack=kept), tuple(filter(comes_off, fallen.pack))

    def toggles(self, library: Library, creature: Sheet) -> Iterable[Toggle]:
        for name in library.names(Status):
            on = bool(creature.bears(name))
            yield Toggle(name, on, f"{'clear' if on else 'status'} {spelled(creature.name)} {spelled(name)}")

    def given(self, creature: Sheet, item: Gear) -> Sheet:
        return creature.carrying(item)

    def warnings(self, entry: Entry) -> Iterable[str]:
        return idle_keys(entry)

    def travelled(self, traveller: Sheet, *, rested: bool) -> Sheet:
        if not rested:
            return traveller
        return replace(traveller, hp=traveller.max_hp, mana=traveller.max_mana, statuses=(), disadvantage=False)


def _can_act(state: State, creature: Sheet) -> bool:
    return has_turn(state, creature) and any(may(state, creature, action) for action in ACTIONS)


RULESET = Aim()
