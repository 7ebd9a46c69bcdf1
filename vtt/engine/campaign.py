"""The maps of one game: the party travels among them, or is split over them, and one is in play."""

from dataclasses import replace
from hashlib import blake2b

from vtt.board.squares import Square
from vtt.engine.mechanics.spawning import free_name, free_square
from vtt.engine.model.state import MOST_CREATURES, Creature, GameState
from vtt.engine.model.state_fields import OF_THE_TABLE
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import key_of
from vtt.engine.referees.referee import GameReferee
from vtt.engine.ruleset import Rules


def new_identity(source: str, name: str, campaign: GameState | None = None) -> str:
    """An identity for a map that joins a campaign, which no other map of that campaign has."""
    taken = {scene.identity for scene in (campaign, *campaign.elsewhere)} if campaign else set()
    identity = blake2b(ascii((source, name)).encode(), digest_size=8).hexdigest()
    while identity in taken:
        identity += "+"
    return identity


def arrival(destination: GameState) -> Square | None:
    """The map's `start`, or else where its own party stands."""
    return destination.board.start or next((c.at for c in destination.creatures if c.side == "party"), None)


def travel(referee: GameReferee, destination: GameState, at: Square | None, *, rested: bool) -> None:
    """Gathers the party on a map, which takes the place of any in `state.elsewhere` that has its identity."""
    rules, here = referee.rules, referee.state
    party = [*here.heroes, *(hero for scene in here.elsewhere for hero in scene.heroes)]
    at = at or arrival(destination)
    if not party:
        raise Refusal("There is no party left to travel.")
    if at is None:
        raise Refusal("That map has no start square: say where the party arrives.")
    left = replace(_without_heroes(here), elsewhere=tuple(map(_without_heroes, here.elsewhere)))
    travellers = [rules.travelled(hero, rested=rested) for hero in party]
    scene = _joined(rules, _without_heroes(destination), travellers, at, [hero.name for hero in party])
    referee.state = replace(left, elsewhere=_with_scene(left.elsewhere, replace(scene, round=0)))
    cut_to(referee, scene.identity, "The party travels on")
    if rested:
        referee.note("The party has rested on the way.")


def send(referee: GameReferee, creature: Creature, destination: GameState, at: Square) -> None:
    """Moves one creature to another map. Play follows the last hero to leave."""
    here = referee.state
    names = [creature.name, *here.away, *(hero.name for hero in here.heroes)]
    scene = _joined(referee.rules, destination, [referee.rules.travelled(creature, rested=False)], at, names)
    others = tuple(other for other in here.creatures if other.name != creature.name)
    board = here.board if here.board.start or creature.side != "party" else replace(here.board, start=creature.at)
    referee.state = replace(here, board=board, creatures=others, elsewhere=_with_scene(here.elsewhere, scene))
    if creature.side == "party" and not referee.state.heroes:
        cut_to(referee, scene.identity, "Somewhere else")


def cut_to(referee: GameReferee, identity: str, nameless: str) -> None:
    """Puts one of `state.elsewhere` in play. The banner has its name, or else `nameless`."""
    here = referee.state
    scene = next(scene for scene in here.elsewhere if scene.identity == identity)
    elsewhere = (*(other for other in here.elsewhere if other is not scene), replace(here, elsewhere=()))
    referee.state = replace(scene, elsewhere=elsewhere, **{key: getattr(here, key) for key in OF_THE_TABLE})
    referee.announce(scene.shown_name or nameless, "party")


def _with_scene(scenes: tuple[GameState, ...], scene: GameState) -> tuple[GameState, ...]:
    return (*(other for other in scenes if other.identity != scene.identity), scene)


def _without_heroes(scene: GameState) -> GameState:
    """A map that has no `start` gets one where its first hero stood, for when the party returns."""
    if not (heroes := scene.heroes):
        return scene
    board = scene.board if scene.board.start or not scene.fielded else replace(scene.board, start=heroes[0].at)
    return replace(scene, board=board, creatures=tuple(c for c in scene.creatures if c not in heroes))


def _joined(rules: Rules, scene: GameState, comers: list[Creature], at: Square, names: list[str]) -> GameState:
    """The map with the newcomers on it. Any other creature there that has one of the party's `names` is renamed.

    A map that has not been played on loses its own party.
    """
    locals_ = [creature for creature in scene.creatures if scene.fielded or creature.side != "party"]
    if len(locals_) + len(comers) > MOST_CREATURES:
        raise Refusal(f"A map holds at most {MOST_CREATURES:,} creatures, and that one has no room for the party.")
    heroes = {hero.name for hero in scene.heroes} if scene.fielded else set()
    taken = {*map(key_of, names)}
    renamed: dict[str, str] = {}
    for index, creature in enumerate(locals_):
        if key_of(creature.name) in taken and creature.name not in heroes - {comer.name for comer in comers}:
            renamed[creature.name] = free_name(creature.name, (*names, *(other.name for other in locals_)))
            locals_[index] = replace(creature, name=renamed[creature.name])
    scene = replace(
        scene,
        creatures=tuple(locals_),
        elsewhere=(),
        fielded=scene.fielded or ("party",),
        met=tuple(renamed.get(name, name) for name in scene.met),
        letters=tuple(replace(entry, name=renamed.get(entry.name, entry.name)) for entry in scene.letters),
    )
    for index, comer in enumerate(comers):
        comer = replace(comer, at=free_square(rules, scene, at, comer))
        scene = replace(scene, creatures=(*scene.creatures[:index], comer, *scene.creatures[index:]))
    return scene
