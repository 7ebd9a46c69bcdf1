"""The GM's orders: rolling an encounter at once, or preparing one step by step and keeping it for later."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import TypeVar

from vtt.board.squares import Square, written
from vtt.engine.mechanics.spawning import free_name, free_square, place
from vtt.engine.model.library import Library
from vtt.engine.model.schema import Entry, Invalid, Toml, validated
from vtt.engine.orders.gm import read_place, read_subject
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words, key_of
from vtt.rulesets.percentile import rolling
from vtt.rulesets.percentile.bestiary import MOST_MEMBERS, Beast, Encounter, Member, Modification, Setup
from vtt.rulesets.percentile.ledger import Referee
from vtt.rulesets.percentile.sheet import Treasure

E = TypeVar("E", bound=Entry)
SHELF = "encounter"
_PARTS = ("number", "hp", "points", "treasure", "setup")


def kept(library: Library) -> list[Encounter]:
    """Without any whose creature or treasure has since left the library."""
    found = []
    for name in library.names(Encounter):
        with suppress(Invalid):
            found.append(library.get(Encounter, name))
    return found


def _read(referee: Referee, words: Words, kind: type[E], what: str) -> E:
    names = {name: name for name in referee.library.names(kind)}
    if name := words.maybe_among(names):
        return referee.library.get(kind, name)
    raise Words(words.until("at", "for")).unknown(names, what)


def _read_square(referee: Referee, words: Words) -> Square:
    words.expect("at")
    square = read_place(referee, words)
    free_square(referee.rules, referee.state, square)
    return square


def _read_number(words: Words, what: str, least: int, most: int = 100_000) -> int:
    """In quotes or not."""
    typed = Words(words.text(what))
    number = typed.number(what, least, most)
    typed.done()
    return number


def _draft(referee: Referee) -> Encounter:
    if referee.ledger.draft is None:
        raise Refusal("No encounter is being prepared. Begin with “prepare” and a creature of the bestiary.")
    return referee.ledger.draft


def _rolled_draft(referee: Referee) -> Encounter:
    if not _draft(referee).members:
        raise Refusal("Roll the number encountered first.")
    return _draft(referee)


def _revise(referee: Referee, draft: Encounter | None, news: str) -> None:
    referee.ledger = replace(referee.ledger, draft=draft)
    referee.note(news, secret=True)


def _with_member(draft: Encounter, nth: int, member: Member) -> Encounter:
    """What it can no longer pay for is given back."""
    while member.unspent < 0:
        member = replace(member, modifications=member.modifications[:-1])
    return replace(draft, members=(*draft.members[: nth - 1], member, *draft.members[nth:]))


def _read_member(draft: Encounter, words: Words) -> tuple[int, Member]:
    nth = words.number("a creature's number", 1, len(draft.members))
    return nth, draft.members[nth - 1]


def _drop(referee: Referee, group: Encounter, at: Square) -> None:
    if not group.members:
        raise Refusal(f"{group.name} has no creatures yet.")
    between_fights = not referee.state.fighting
    for creature in group.creatures(at):
        creature = place(referee, creature, numbered=True)
        referee.note(f"{creature.name} appears at {written(creature.at)}.", creature)
        if between_fights and referee.seen(creature):
            # A new fight rolls its own initiative. For a group that is not seen, that would give it away.
            referee.state = replace(referee.state, round=0)
    if group.setup:
        referee.note(f"The set-up is {group.setup.name}. {group.setup.description}".strip(), secret=True)


def encounter(referee: Referee, words: Words) -> None:
    beast = _read(referee, words, Beast, "in the bestiary")
    at = _read_square(referee, words)
    staged = words.maybe("setup", "set-up")
    rolled = staged and words.maybe("roll")
    setup = _read(referee, words, Setup, "a set-up") if staged and not rolled else None
    words.done()
    members = rolling.members(referee, beast, rolling.number(referee, beast))
    setup = rolling.setup(referee) if rolled else setup
    _drop(referee, Encounter(name=beast.name, creature=beast, members=members, setup=setup), at)


def prepare(referee: Referee, words: Words) -> None:
    beast = _read(referee, words, Beast, "in the bestiary")
    name = free_name(beast.name, referee.library.names(Encounter))
    _revise(referee, Encounter(name=name, creature=beast), f"The GM looks up {beast.name}.")


def roll(referee: Referee, words: Words) -> None:
    """`all`, `number`, `setup`, or `hp`, `points` or `treasure` for everyone or for one."""
    draft = _draft(referee)
    part = words.one_of(("all", *_PARTS), "a part of an encounter")
    beast = draft.creature
    if part == "all":
        members = rolling.members(referee, beast, rolling.number(referee, beast))
        draft = replace(draft, members=members, setup=rolling.setup(referee))
    elif part == "number":
        draft = _resized(referee, draft, rolling.number(referee, beast))
    elif part == "setup":
        draft = replace(draft, setup=rolling.setup(referee))
    else:
        draft = _rolled_draft(referee)
        for nth, member in [_read_member(draft, words)] if words else [*enumerate(draft.members, 1)]:
            if part == "hp":
                member = replace(member, hp=rolling.damage_points(referee, beast, nth))
            elif part == "points":
                member = replace(member, modification_points=rolling.modification_points(referee, beast, nth))
            else:
                member = replace(member, treasure=rolling.treasure(referee, beast, nth))
            draft = _with_member(draft, nth, member)
    _revise(referee, draft, f"The GM rolls {part} for {draft.name}.")


def _resized(referee: Referee, draft: Encounter, count: int) -> Encounter:
    """Those already rolled stay as they are, and newcomers are rolled whole."""
    staying = draft.members[:count]
    newcomers = rolling.members(referee, draft.creature, count - len(staying), len(staying))
    return replace(draft, members=(*staying, *newcomers))


def set_(referee: Referee, words: Words) -> None:
    draft = _draft(referee)
    part = words.one_of(("notes", *_PARTS), "a part of an encounter")
    if part in ("hp", "points", "treasure"):
        nth, member = _read_member(_rolled_draft(referee), words)
        words.expect("to")
        if part == "hp":
            member = replace(member, hp=_read_number(words, "the damage-points", 1))
        elif part == "points":
            member = replace(member, modification_points=_read_number(words, "the modification points", 0))
        else:
            items = () if words.maybe("none") else (_read(referee, words, Treasure, "an item in the library"),)
            member = replace(member, treasure=items)
        draft = _with_member(draft, nth, member)
    else:
        words.expect("to")
        if part == "number":
            draft = _resized(referee, draft, _read_number(words, "the number encountered", 1, MOST_MEMBERS))
        elif part == "setup":
            draft = replace(draft, setup=_read(referee, words, Setup, "a set-up"))
        else:
            draft = replace(draft, description=words.text("the notes"))
    _revise(referee, draft, f"The GM changes the {part} of {draft.name}.")


def _require_affordable(who: str, modification: Modification, points: int, owned: list[str]) -> None:
    if modification.name in owned:
        raise Refusal(f"{who} already has {modification.name}.")
    if modification.cost > points:
        raise Refusal(f"{modification.name} costs {modification.cost}, and {who} has {points} to spend.")


def buy(referee: Referee, words: Words) -> None:
    draft = _rolled_draft(referee)
    modification = _read(referee, words, Modification, "a modification")
    words.expect("for")
    nth, member = _read_member(draft, words)
    _require_affordable(f"no. {nth}", modification, member.unspent, [bought.name for bought in member.modifications])
    member = replace(member, modifications=(*member.modifications, modification))
    _revise(referee, _with_member(draft, nth, member), f"The GM buys {modification.name} for no. {nth}.")


def refund(referee: Referee, words: Words) -> None:
    draft = _rolled_draft(referee)
    name = words.named([bought for m in draft.members for bought in m.modifications], "bought for anyone").name
    words.expect("for")
    nth, member = _read_member(draft, words)
    rest = tuple(bought for bought in member.modifications if bought.name != name)
    if rest == member.modifications:
        raise Refusal(f"No. {nth} does not have {name}.")
    draft = _with_member(draft, nth, replace(member, modifications=rest))
    _revise(referee, draft, f"The GM takes {name} back from no. {nth}.")


def modify(referee: Referee, words: Words) -> None:
    """Spends the points of a creature that is already on the map."""
    creature = read_subject(referee, words)
    words.expect("with")
    modification = _read(referee, words, Modification, "a modification")
    if not creature.standing:
        raise Refusal(f"{creature.name} is down.")
    _require_affordable(creature.name, modification, creature.modification_points, [*creature.modifications])
    referee.update(modification.applied(creature))
    referee.note(f"The GM buys {modification.name} for {creature.name}.", secret=True)


def _shelf_without(referee: Referee, name: str) -> tuple[Toml, ...]:
    return tuple(t for t in referee.state.shelves.get(SHELF, ()) if key_of(str(t.get("name"))) != key_of(name))


def _shelve(referee: Referee, tables: tuple[Toml, ...]) -> None:
    referee.state = replace(referee.state, shelves={**referee.state.shelves, SHELF: tables})


def keep(referee: Referee, words: Words) -> None:
    draft = _rolled_draft(referee)
    name = validated(Entry, {"name": words.text("a name")}).name if words.maybe("as") else draft.name
    if key_of(name) != key_of(draft.name) and free_name(name, referee.library.names(Encounter)) != name:
        raise Refusal(f"The name {name} is taken.")
    table = replace(draft, name=name).table()
    validated(Encounter, table, referee.library)
    _shelve(referee, (*_shelf_without(referee, name), table))
    _revise(referee, None, f"The GM keeps {name} for later.")


def drop(referee: Referee, words: Words) -> None:
    draft = _rolled_draft(referee)
    _drop(referee, draft, _read_square(referee, words))
    _mark(referee, draft.name, staged=draft.name in referee.library.names(Encounter))
    referee.ledger = replace(referee.ledger, draft=None)


def discard(referee: Referee, words: Words) -> None:
    _revise(referee, None, f"The GM puts {_draft(referee).name} aside.")


def stage(referee: Referee, words: Words) -> None:
    group = _read(referee, words, Encounter, "a kept encounter")
    _drop(referee, group, _read_square(referee, words))
    _mark(referee, group.name, staged=True)


def _mark(referee: Referee, name: str, *, staged: bool) -> None:
    others = tuple(other for other in referee.ledger.staged if other != name)
    referee.ledger = replace(referee.ledger, staged=(*others, name) if staged else others)


def reopen(referee: Referee, words: Words) -> None:
    group = _read(referee, words, Encounter, "a kept encounter")
    _revise(referee, group, f"The GM reopens {group.name}.")


def forget(referee: Referee, words: Words) -> None:
    names = [str(table.get("name")) for table in referee.state.shelves.get(SHELF, ())]
    name = words.one_of(names, "an encounter kept with this map")
    _shelve(referee, _shelf_without(referee, name))
    _mark(referee, name, staged=False)
    referee.note(f"The GM forgets {name}.", secret=True)


COMMANDS: dict[str, Callable[[Referee, Words], None]] = {
    "encounter": encounter,
    "prepare": prepare,
    "draft roll": roll,
    "draft set": set_,
    "draft buy": buy,
    "draft refund": refund,
    "draft keep": keep,
    "draft drop": drop,
    "draft discard": discard,
    "stage": stage,
    "reopen": reopen,
    "forget": forget,
    "modify": modify,
}
