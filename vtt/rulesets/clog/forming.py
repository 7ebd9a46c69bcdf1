"""Making, splitting and spreading teams, and attaching PCs to them."""

from dataclasses import replace

from vtt.board.checked_types import Name
from vtt.board.squares import FOUR_WAYS, neighbours
from vtt.board.terrain import Terrain
from vtt.engine.mechanics.relations import are_friends, reaches, steps_apart
from vtt.engine.mechanics.spawning import free_name
from vtt.engine.model.schema import Invalid, validated
from vtt.engine.model.view import Allegiance
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.targets import read_creature
from vtt.engine.orders.words import Words
from vtt.rulesets.clog.contact import MOVE, clusters, has_space, opponents
from vtt.rulesets.clog.ledger import Deed, Line, Referee, State
from vtt.rulesets.clog.round import Round
from vtt.rulesets.clog.sheet import LARGEST_TEAM, SMALLEST_TEAM, Sheet


def _new_name(referee: Referee, side: Allegiance, text: str, freed: list[str]) -> str:
    try:
        name: str = validated(Name, text)
    except Invalid as error:
        raise Refusal(f"The new team's name: {error}.") from None
    known = referee.knowledge(side).creatures
    if free_name(name, (c.name for c in known if c.name not in freed)) != name:
        raise Refusal(f"The name {name} is taken.")
    return name


def make_a_unit(parts: list[Sheet]) -> bool:
    """Teams that are too many for a single team stay as they are, and take their orders together."""
    return any(part.team for part in parts) and sum(len(part.bodies) for part in parts) > LARGEST_TEAM


def unfit_to_form(parts: list[Sheet]) -> str | None:
    if not make_a_unit(parts) and (reason := _unfit_to_merge(parts)):
        return reason
    if not all(part.able for part in parts):
        return "All who form up must be able to act."
    return "Those who form up must touch one another." if len(clusters(parts)) > 1 else None


def _unfit_to_merge(parts: list[Sheet]) -> str | None:
    count = sum(len(part.bodies) for part in parts)
    if not SMALLEST_TEAM <= count <= LARGEST_TEAM:
        return f"A team has from {SMALLEST_TEAM} to {LARGEST_TEAM} members, not {count}."
    if large := next((part for part in parts if part.size > 1), None):
        return f"{large.name} is too large to be one of a team."
    if len({part.armor for part in parts}) > 1:
        return "The members of a team must have the same armor."
    if pc := next((part for part in parts if part.pc), None):
        return f"{pc.name} is a PC, who attaches to a team and does not merge into it."
    return None


def read_form(referee: Referee, leader: Sheet, words: Words) -> Deed:
    if not words:
        return read_reform(referee, leader, words)
    text = Words(words.until("from")).text("the new team's name")
    words.expect("from")
    names: list[str] = []
    while not names or words.maybe(", and", ",", "and"):
        names.append(words.named(referee.state.standing(leader.side), f"a friend of {leader.name}").name)
    if len(set(names)) < len(names):
        raise Refusal("Name each member once.")
    if reason := unfit_to_form(parts := [referee[name] for name in names]):
        raise Refusal(reason)
    freed = [] if make_a_unit(parts) else names
    return Deed("form", text=_new_name(referee, leader.side, text, freed), names=tuple(names))


def read_reform(referee: Referee, team: Sheet, words: Words) -> Deed:
    if not team.team:
        raise Refusal(f"{team.name} is not a team. To make one: form Pikes from Ann, Bob, Cy.")
    return Deed("reform")


def unfit_to_split(team: Sheet, count: int) -> str | None:
    if len(team.members) - count < SMALLEST_TEAM or 1 < count < SMALLEST_TEAM:
        return f"A team has at least {SMALLEST_TEAM} members: split off one person or a team, and leave a team."
    return f"{team.name} has too few able members." if count >= team.able else None


def read_split(referee: Referee, team: Sheet, words: Words) -> Deed:
    count = words.number("the number who split off", 1, LARGEST_TEAM)
    words.expect("as")
    if reason := unfit_to_split(team, count):
        raise Refusal(reason)
    return Deed("split", number=count, text=_new_name(referee, team.side, words.text("the new team's name"), []))


def _spread_out(team: Sheet, deed: Deed) -> Sheet:
    back = deed.number - 1
    x, y = team.at
    at = {"west": (x - back, y), "north": (x, y - back)}.get(deed.text, team.at)
    return replace(team, at=at, frontage=deed.number, extends="east" if deed.text in ("east", "west") else "south")


def can_spread(state: State, team: Sheet, deed: Deed) -> bool:
    spread = _spread_out(team, deed)
    dry = all(state.board[square] != Terrain.DEEP for square in spread.squares)
    return deed.number <= team.heads and dry and has_space(state, spread)


def read_spread(referee: Referee, team: Sheet, words: Words) -> Deed:
    read_reform(referee, team, words)
    count = words.number("the number of squares", 1, team.heads)
    ways = {spelling: way for way in ("north", "east", "south", "west") for spelling in (way, way[0])}
    deed = Deed("spread", number=count, text=words.among(ways, "a direction") if count > 1 or words else "")
    referee.require(can_spread(referee.state, team, deed), f"{team.name} has no room to spread there.")
    return deed


def read_attach(referee: Referee, pc: Sheet, words: Words) -> Deed:
    words.maybe("to")
    team = read_creature(words, referee.state, pc, friendly=True)
    if pc.team or not (team.team and team.standing and are_friends(team, pc)):
        raise Refusal("An individual attaches to a friendly team that is still in the fight.")
    if pc.size > 1:
        raise Refusal(f"{pc.name} is too large to share a team's square.")
    referee.require(pc.pc, f"Only a PC attaches to a team, and {pc.name} is none.")
    referee.require(steps_apart(pc, team) <= MOVE + 1, f"{team.name} is more than a Move away.")
    return Deed("attach", target=team.name)


def attach(play: Round, pc: Sheet, team: Sheet) -> bool:
    if not (team.standing and team.team and pc.size == 1 and reaches(play.state.board, pc, team)):
        play.say(pc, f"cannot reach {team.name}", team)
        return False
    play.say(pc, f"attaches to {team.name}", team, flash="Attached")
    play.referee.update(replace(pc, at=team.at, attached=team.name))
    return True


def form(play: Round, leader: Sheet, deed: Deed) -> bool:
    state = play.state
    parts = [state[name] for name in deed.names if name in state and state[name].standing]
    if unfit_to_form(parts) or play.fleeing.union(play.falling_back).intersection(deed.names):
        play.say(leader, "cannot form the team")
        return False
    if make_a_unit(parts):
        _form_unit(play, parts, deed.text)
        return True
    core = leader if leader in parts else parts[0]
    names = [part.name for part in parts]
    name = free_name(deed.text, (c.name for c in state.creatures if c.name not in names))
    team = replace(
        core,
        name=name,
        members=tuple(hp for part in parts for hp in part.bodies),
        max_hp=max(part.max_hp for part in parts),
        lost=sum(part.lost for part in parts),
        stunned=sum(part.stunned for part in parts),
        wakes_in=max(part.wakes_in for part in parts),
        mounted=all(part.mounted for part in parts),
        belt=tuple(item for part in parts for item in part.belt),
        pack=tuple(item for part in parts for item in part.pack),
        disordered=False,
    )
    joined = f"{listed(names, 'and')} join into one team of {team.heads}, called {name}."
    play.show(leader)
    play.referee.note(joined, leader, *parts, flash="Formed")
    rest = [replace(c, attached=name, at=team.at) if c.attached in names else c for c in state.creatures]
    team = replace(team, shaken=team.halved)
    creatures = tuple(team if c.name == core.name else c for c in rest if c.name == core.name or c.name not in names)
    play.referee.state = replace(play.state, creatures=creatures)
    _spend_turn(play, name)
    return True


def _form_unit(play: Round, parts: list[Sheet], name: str) -> None:
    play.show(*parts)
    joined = f"{listed((part.name for part in parts), 'and')} join into one unit, called {name}."
    play.referee.note(joined, *parts, flash="Formed", secret=parts[0].side != "party")
    for part in parts:
        play.referee.update(replace(part, unit=name, apart=0))
        _spend_turn(play, part.name)


def split(play: Round, team: Sheet, deed: Deed) -> bool:
    state, board = play.state, play.state.board
    beside = [b for a in team.squares for b in neighbours(a) if board.passes(a, b) and board.has_room(b)]
    free = [square for square in beside if not state.occupants(square) and board[square] != Terrain.DEEP]
    if unfit_to_split(team, deed.number) or not free:
        play.say(team, "cannot split here")
        return False
    known = opponents(play.referee.knowledge(team.side), team)
    sides = neighbours(team.at, FOUR_WAYS)
    at = max(free, key=lambda s: (s in sides, min((steps_apart(s, enemy) for enemy in known), default=0)))
    leaving = [member for member, hp in enumerate(team.members) if hp][-deed.number :]
    gone = tuple(team.members[member] for member in leaving)
    rest = team.with_bodies([hp for member, hp in enumerate(team.members) if member not in leaving])
    name = free_name(deed.text, (creature.name for creature in state.creatures))
    new = replace(team, name=name, at=at, hp=gone[0], members=gone if len(gone) > 1 else (), frontage=1, unit=None)
    new = replace(new, belt=(), pack=(), spells=(), lost=0, stunned=0, shaken=False, burden=None, work=None, pc=False)
    play.referee.update(replace(rest, shaken=rest.halved, frontage=min(rest.frontage, rest.heads)))
    play.referee.state = replace(play.state, creatures=(*play.state.creatures, new))
    play.say(team, f"splits off {len(gone)} of its members as {name}", new, flash="Split")
    _spend_turn(play, team.name)
    _spend_turn(play, name)
    return True


def spread(play: Round, team: Sheet, deed: Deed) -> bool:
    if not can_spread(play.state, team, deed):
        play.say(team, "has no room to spread")
        return False
    play.say(team, f"spreads over {deed.number} squares" if deed.number > 1 else "closes up")
    play.referee.update(replace(_spread_out(team, deed), disordered=False))
    return True


def reform(play: Round, team: Sheet, deed: Deed) -> bool:
    play.say(play.referee.update(replace(team, disordered=False)), "gets back into formation", flash="Steady")
    return True


def _spend_turn(play: Round, name: str) -> None:
    """Those who were formed or split off have spent their Major too."""
    play.lines[name] = replace(play.lines.get(name) or Line(name), motion=Deed("reform"))
    play.moved.add(name)
    play.regrouped(name)


FORMATIONS = {"form": form, "split": split, "spread": spread, "reform": reform}
