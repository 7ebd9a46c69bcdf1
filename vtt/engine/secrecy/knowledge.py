"""What each side knows. The players' knowledge is a new state, into which only known things are ever put."""

from collections.abc import Sequence
from functools import partial

from vtt.board.board import Board
from vtt.board.memory import learn, learn_locks
from vtt.board.squares import Square
from vtt.board.terrain import Mask, Terrain
from vtt.engine.mechanics.markers import with_markers
from vtt.engine.mechanics.relations import covered
from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Rolled, Struck, Walked
from vtt.engine.model.frozen import kept_with, replace
from vtt.engine.model.state import C, GameState, I, L, State, played_by
from vtt.engine.model.state_fields import PUBLIC
from vtt.engine.model.view import Allegiance
from vtt.engine.secrecy import fog
from vtt.engine.secrecy.light import shine_of
from vtt.engine.secrecy.perception import Notice, Perception


def notice(rules: Perception[C, I, L], state: State[C, I, L], side: Allegiance, creature: C) -> Notice | None:
    """How a side knows where a creature is, if it does. The GM's creatures know of each other, and neutrals of all."""
    if (
        not state.secrets
        or side == "neutral"
        or (played_by(creature) == side and not (creature.hidden and side == "party"))
    ):
        return "seen"
    return None if creature.hidden else rules.notices(state, side, creature)


def knowledge(rules: Perception[C, I, L], state: State[C, I, L], side: Allegiance) -> State[C, I, L]:
    """The game as one side knows it. The foes know their map, and those of the party that they notice."""
    if not state.secrets:
        return state
    if side not in state.known_to:
        state.known_to[side] = _knowledge(rules, state, side)
    return state.known_to[side]


def _knowledge(rules: Perception[C, I, L], state: State[C, I, L], side: Allegiance) -> State[C, I, L]:
    if side != "party":
        unnoticed = {c.name for c in state.of_side("party") if not notice(rules, state, side, c)}
        if not unnoticed:
            return state.but(secrets=False)
        return replace(state, creatures=tuple([c for c in state.creatures if c.name not in unnoticed]), secrets=False)
    notices = [(creature, how) for creature in state.creatures if (how := notice(rules, state, side, creature))]
    creatures = tuple(
        creature if creature.side == "party" else kept_with(creature, _public_foe, rules, how, state.veiled)
        for creature, how in notices
    )
    return State(
        name=state.shown_name,
        board=state.known,
        creatures=creatures,
        items=state.remembered,
        ledger=rules.public(state, frozenset(creature.name for creature in creatures)),
        fielded=tuple(side for side in state.fielded if side == "party" or state.met),
        secrets=False,
        **{key: getattr(state, key) for key in PUBLIC},
    )


def _public_foe(foe: C, rules: Perception[C, I, L], how: Notice, veiled: bool) -> C:
    shown = rules.public_foe(foe, veiled=veiled or how == "sensed")
    if how == "sensed":
        shown = with_markers(shown, {})
    return replace(shown, description="", manual=False) if shown.description or shown.manual else shown


def looked(rules: Perception[C, I, L], state: State[C, I, L], also_from: Sequence[Square] = ()) -> State[C, I, L]:
    """The state once the party has taken in what it sees, now and from the squares that it has just passed."""
    if not state.secrets:
        return state
    eyes = rules.eyes(state, "party")
    state = fog.thinned(state, eyes)
    visible = fog.visible(state, eyes, also_from)
    stands = [square for hero in state.standing("party") for square in hero.squares]
    known = learn_locks(learn(state.known, state.board, visible), state.board, [*stands, *also_from])
    remembered = _items_in_mind(state, known, visible)
    met, strangers = state.by_roster(_met_and_unmet, state.met)
    unmet, sensed = [state.creatures[place] for place in strangers], rules.sensed(state)
    unmet = [foe for foe in unmet if visible[foe.at[::-1]] or len(foe.squares) != 1 or foe.name in sensed]
    met += tuple(foe.name for foe in unmet if notice(rules, state, "party", foe))
    if known is state.known and remembered == state.remembered and met == state.met:
        return state
    return state.but(known=known, remembered=remembered, met=met)


def _met_and_unmet(state: GameState, before: tuple[str, ...]) -> tuple[tuple[str, ...], list[int]]:
    """The names of the foes that have been met, and the places in map order of the others."""
    met, acquainted = tuple(n for n in before if n not in state or state[n].side != "neutral"), set(before)
    unmet = [state.places[foe.name] for foe in state.of_side("foes") if foe.name not in acquainted]
    return before if met == before else met, unmet


def _items_in_mind(state: State[C, I, L], known: Board, visible: Mask) -> tuple[I, ...]:
    """The items that the party sees, and those that it left on squares that it no longer sees."""
    shut_chests = {chest.at for chest in state.board.chests if not chest.open}

    def in_sight(square: Square) -> bool:
        return bool(visible[square[1], square[0]])

    def explored_but_unseen(square: Square) -> bool:
        return known[square] != Terrain.UNKNOWN and not in_sight(square)

    kept = [item for item in state.remembered if item.at and explored_but_unseen(item.at)]
    lying = (item for item in state.items if item.at and item.at not in shut_chests and in_sight(item.at))
    return tuple(sorted([*kept, *(item.without_handout() for item in lying)], key=lambda item: item.at or (0, 0)))


def threats(rules: Perception[C, I, L], state: State[C, I, L]) -> list[str]:
    """The foes that the party has met and that are still up and awake."""
    met = (state[name] for name in state.met if name in state)
    return [
        foe.name for foe in met if foe.side == "foes" and foe.standing and not foe.hidden and rules.awake(state, foe)
    ]


def as_witnessed(rules: Perception[C, I, L], state: State[C, I, L], event: Event, actor: str | None) -> Event | None:
    """What the players get of an event, at the moment it happens. `actor` is the creature that brought it about."""

    def sees(name: str | None) -> bool:
        return name is None or (name in state and notice(rules, state, "party", state[name]) == "seen")

    def veiled(name: str | None) -> bool:
        return name is not None and (not sees(name) or (state.veiled and state[name].side != "party"))

    match event:
        case Walked():
            return _seen_walk(rules, state, event)
        case Struck() if sees(event.who) and sees(event.target):
            return _seen_area(rules, state, event) if event.area else event
        case Struck() if sees(event.who):
            return Noted(text=f"{event.who} {event.verb} something unseen.")
        case Struck() if event.target and sees(event.target):
            return Struck(who=None, origin=None, target=event.target, at=event.at)
        case Rolled() if sees(event.who):
            terms = tuple(term for term in event.terms if not veiled(term.defends))
            return replace(event, terms=terms, partial=terms != event.terms)
        case Hurt() if sees(event.who) and veiled(event.who):
            return Hurt(who=event.who, at=event.at, amount=None, health=None)
        case Hurt() if sees(event.who):
            return event if sees(actor) else Hurt(who=event.who, at=event.at, amount=event.amount, health=event.health)
        case Healed() if sees(event.who):
            return replace(event, amount=None, health=None) if veiled(event.who) else event
        case Fell() if sees(event.who):
            return event
        case Noted() | Announced():
            return event
    return None


def _seen_area(rules: Perception[C, I, L], state: State[C, I, L], blow: Struck) -> Struck:
    """The shape of the rest would tell of the walls in the fog."""
    in_view = partial(fog.in_view, state, "party", rules.eyes(state, "party"))
    return replace(blow, area=tuple(filter(in_view, blow.area))) if state.secrets else blow


def _seen_walk(rules: Perception[C, I, L], state: State[C, I, L], walk: Walked) -> Event | None:
    walker = state[walk.who]
    eyes = rules.eyes(state, "party")
    if walker.hidden:
        return None
    if walker.side == "party":
        return walk
    in_view = partial(fog.in_view, state, "party", eyes, glows=bool(shine_of(walker)))
    path = tuple(at for at in walk.path if any(map(in_view, covered(walker, [at]))))
    if not path:
        return None
    return replace(walk, path=path, verb=walk.verb if path[-1] == walk.path[-1] else "passes out of sight, next")
