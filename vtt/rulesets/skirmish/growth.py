"""Building a character and levelling it up: attribute points and talent ranks."""

from collections.abc import Iterator
from dataclasses import replace

from vtt.board.checked_types import LARGEST, folded
from vtt.engine.model.state import bounded
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.orders.words import Words
from vtt.rulesets.skirmish.content import Talent
from vtt.rulesets.skirmish.ledger import Referee, require_alive, require_between_maps
from vtt.rulesets.skirmish.sheet import ATTRIBUTES, Sheet

RETRAINING = 5
"""The dollars that it costs to take a rank back."""


def points_left(hero: Sheet) -> int:
    return max(hero.level - sum(getattr(hero, attribute) for attribute in ATTRIBUTES), hero.new_points)


def ranks_left(hero: Sheet) -> int:
    return max(hero.level - sum(talent.rank for talent in hero.talents), hero.new_ranks)


def rank_in(hero: Sheet, name: str) -> int:
    return next((talent.rank for talent in hero.talents if folded(talent.name) == folded(name)), 0)


def unmet(hero: Sheet, talent: Talent) -> Iterator[str]:
    """The prerequisites that the hero lacks."""
    for key, label in {"level": "level", **ATTRIBUTES}.items():
        if (needed := getattr(talent.needs, key)) and getattr(hero, key) < needed:
            yield f"{label} {needed}"
    if talent.needs.talent and not rank_in(hero, talent.needs.talent):
        yield talent.needs.talent


def _require_spendable(referee: Referee, hero: Sheet, what: str, left: int, new: int) -> None:
    require_alive(hero)
    referee.require(left, f"{hero.name} has no {what} to spend: each level gives one.")
    if not new:
        require_between_maps(referee, hero, f"Any {what} that did not come with a new level is spent")


def raise_(referee: Referee, hero: Sheet, words: Words) -> None:
    key = words.among({label: key for key, label in ATTRIBUTES.items()}, "an attribute")
    _require_spendable(referee, hero, "attribute point", points_left(hero), hero.new_points)
    raised = {key: bounded(getattr(hero, key) + 1, -LARGEST)}
    after = replace(hero, new_points=max(hero.new_points - 1, 0), **raised)  # type: ignore[arg-type]
    if key == "vit":
        after = replace(after, max_hp=hero.max_hp and bounded(hero.max_hp + 5), hp=hero.hp and bounded(hero.hp + 5))
    referee.update(replace(after, mp=hero.mp + after.full_mp - hero.full_mp))
    referee.note(f"{hero.name} raises {ATTRIBUTES[key]} to {getattr(after, key)}.", hero, tone="good")


def learn(referee: Referee, hero: Sheet, words: Words) -> None:
    talent = words.named((*hero.talents, *referee.library.all(Talent)), "a talent")
    rank = rank_in(hero, talent.name) + 1
    if rank > talent.ranks:
        raise Refusal(f"{hero.name} already has every rank of {talent.name}.")
    lacking = [*unmet(hero, talent)]
    referee.require(not lacking, f"{talent.name} needs {listed(lacking, 'and')}.")
    _require_spendable(referee, hero, "talent rank", ranks_left(hero), hero.new_ranks)
    referee.update(replace(_ranked(hero, talent, rank), new_ranks=max(hero.new_ranks - 1, 0)))
    referee.note(f"{hero.name} learns {talent.name}, rank {rank}.", hero, tone="good")


def unlearn(referee: Referee, hero: Sheet, words: Words) -> None:
    talent = words.named(hero.talents, f"one of {hero.name}'s talents")
    require_between_maps(referee, hero, "A rank is taken back")
    referee.require(
        hero.money >= RETRAINING, f"Taking a rank back costs ${RETRAINING}, and {hero.name} has ${hero.money}."
    )
    after = _ranked(hero, talent, talent.rank - 1)
    resting = [other.name for other in after.talents if set(unmet(after, other)) - set(unmet(hero, other))]
    referee.require(not resting, f"{talent.name} is needed for {listed(resting, 'and')}.")
    referee.update(replace(after, money=bounded(hero.money - RETRAINING)))
    referee.note(f"{hero.name} pays ${RETRAINING} to take back a rank of {talent.name}.", hero)


def _ranked(hero: Sheet, talent: Talent, rank: int) -> Sheet:
    talents = hero.talents if talent in hero.talents else (*hero.talents, talent)
    return replace(
        hero, talents=tuple(replace(t, rank=rank) if t == talent else t for t in talents if rank or t != talent)
    )
