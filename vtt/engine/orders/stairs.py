"""Stairs, which any ruleset's creatures can take, and the GM's cut between the parts of a split party."""

from collections.abc import Iterator
from dataclasses import replace
from pathlib import PureWindowsPath

from vtt.board.features import Stairs
from vtt.engine import campaign
from vtt.engine.mechanics.spawning import free_square
from vtt.engine.model.events import Walked
from vtt.engine.model.offers import Offer
from vtt.engine.model.state import SIDES, Creature, GameState
from vtt.engine.orders.refusal import Refusal, SecretRefusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee

TAKE = "take the stairs"


def stairs_under(state: GameState, creature: Creature) -> Stairs | None:
    return next(filter(None, map(state.board.stairs_at, creature.squares)), None)


def stairs_offers(state: GameState, creature: Creature) -> Iterator[Offer]:
    if stairs := stairs_under(state, creature):
        hint = "Go alone to where they lead. It costs nothing."
        yield Offer(label="Stairs", text=f"{TAKE} at", icon="stairs", hint=hint, aims=(stairs.at,), direct=True)


def maybe_stairs(referee: GameReferee, creature: Creature, words: Words) -> bool:
    """Reads past `take the stairs`, unless those words are the ruleset's: away from stairs, its `take` keeps them."""
    own = words.clause(words.ahead).maybe_among({verb: verb for verb in referee.rules.verbs})
    return (not own or (own != TAKE and bool(stairs_under(referee.state, creature)))) and words.maybe(TAKE)


def take_stairs(referee: GameReferee, creature: Creature, words: Words) -> None:
    """It costs nothing, but in a fight it waits for the creature's turn."""
    meant = words.square() if words.maybe("at") else None
    words.done()
    stairs = stairs_under(referee.state, creature)
    if stairs is None or meant not in (None, stairs.at):
        raise Refusal(f"{creature.name} is not standing on {'those' if meant else 'any'} stairs.")
    if not creature.standing:
        raise Refusal(f"{creature.name} is {creature.state}, and cannot act.")
    if referee.state.round and creature.side in SIDES:
        referee.on_turn(creature)
    try:
        scene = referee.other_map(stairs.to) if stairs.to else referee.state
        if scene.identity == referee.state.identity:
            _climb_within_the_map(referee, creature, stairs)
        else:
            referee.note(f"{creature.name} takes the stairs.", creature)
            campaign.send(referee, creature, scene, stairs.arrive)
    except Refusal as refusal:
        raise SecretRefusal("These stairs cannot be taken.", str(refusal)) from None


def _climb_within_the_map(referee: GameReferee, creature: Creature, stairs: Stairs) -> None:
    without = replace(referee.state, creatures=tuple(c for c in referee.state.creatures if c.name != creature.name))
    moved = referee.update(replace(creature, at=free_square(referee.rules, without, stairs.arrive, creature)))
    referee.tell(Walked(who=creature.name, path=(creature.at, moved.at), verb="takes the stairs"))


def show(referee: GameReferee, words: Words) -> None:
    """`GM: show cellar` puts another map that has a hero in play. It goes by its name, its file's or a hero's."""
    away = referee.state.away
    if not away:
        raise Refusal("The whole party is on this map.")
    by_file = {PureWindowsPath(scene.source).stem: scene for scene in away.values() if scene.source}
    scene = words.among({**{s.name: s for s in away.values()}, **by_file, **away}, "another map that has a hero")
    words.done()
    campaign.cut_to(referee, scene.identity, "Meanwhile")
