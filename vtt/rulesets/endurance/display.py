"""A creature as the table sees it: the rows of its sheet, the pips on its token, and who watches it."""

from collections.abc import Iterator
from functools import partial

from vtt.engine.mechanics.relations import best_line
from vtt.engine.model.events import signed, sum_of
from vtt.engine.model.offers import Row
from vtt.engine.model.view import Arrow, Mark, Pip
from vtt.rulesets.endurance.awareness import known_to, sees, watchers
from vtt.rulesets.endurance.ledger import ACTIONS, State
from vtt.rulesets.endurance.sheet import SKILLS, Sheet

_USES = {
    "prowess": "Attack and defence at 1 m, and speed",
    "precision": "Attacks at longer range",
    "reflexes": "Defence at longer range",
    "awareness": "Initiative, and keeping track of those who hide",
    "discretion": "Hiding",
}


def rows(state: State, me: Sheet) -> Iterator[Row]:
    why = "Damage lowers it to no less than 1. Damage taken at 1 makes the creature helpless."
    yield Row("Endurance", f"{me.endurance} / {me.max_endurance}", why, "endurance", private=True)
    yield Row("State", me.state, "The helpless can only crawl, and any healing raises them.", "state")
    why = f"5 + Prowess. More than {me.speed // 2} m in a turn is heard."
    yield Row("Movement", f"{state.ledger.metres_left(me)} / {me.speed} m", why, private=True)
    if me.side == "party" or state.secrets:
        yield Row("Actions", f"{state.ledger.actions_left(me)} / {ACTIONS}", "At most one of them is an attack.")
    for skill in SKILLS:
        why = f"{_USES[skill]}: 2d6 + {sum_of(me.terms(skill))}."
        private = skill in ("prowess", "reflexes")
        yield Row(skill.capitalize(), signed(me.level(skill)), why, skill, "Skills", private)
    for ability in me.abilities:
        spent = ability.speed == "reaction" and me.name in state.ledger.reacted
        why = f"{ability.summary}. {ability.description}".strip()
        yield Row(ability.name, "used" if spent else ability.speed, why, section="Abilities")
    if me.concentrating:
        yield Row("Concentrating", me.concentrating, "Until it is helpless or starts another.", section="Effects")
    for effect in me.effects:
        what = f"{effect.bonus:+} {effect.skill}" if effect.skill else effect.inflicts or ""
        why = "While its user concentrates." if effect.held else "Until its user's next turn."
        yield Row(effect.name, what, why, "effects", "Effects")
    yield from _sense_rows(state, me)


def _sense_rows(state: State, me: Sheet) -> Iterator[Row]:
    row = partial(Row, section="Senses")
    yield row("Sight", "yes" if me.sighted else "blind", "The blind notice others by sound alone.", "blind")
    yield row("Hearing", "yes" if me.hearing else "deaf", "The deaf forget whom they cannot see.", "deaf")
    # Only the GM's state has secrets in it.
    if me.side == "party" or state.secrets:
        names = known_to(state, me)
        yield row("Aware of", _briefly(names), f"It can target: {', '.join(names) or 'no enemy'}.", "aware")
    if state.secrets:
        names = [enemy.name for enemy in watchers(state, me)]
        yield row("Noticed by", _briefly(names), f"It can be targeted by: {', '.join(names) or 'no enemy'}.")


def _briefly(names: list[str]) -> str:
    return f"{len(names)} enemies" if len(names) > 2 else ", ".join(names) or "nobody"


def pips(state: State, me: Sheet) -> Iterator[Pip]:
    # The players are not told what a foe has used of its turn.
    if me.able and state.ledger.initiative.is_turn_of(state, me) and (me.side == "party" or state.secrets):
        left = state.ledger.actions_left(me)
        yield from (Pip("Action", "circle-medium", me.side, spent=nth >= left) for nth in range(ACTIONS))
    if me.status == "helpless":
        yield Pip("Helpless", "alert-octagon", "bad")
    if not me.sighted:
        yield Pip("Blind", "eye-off", "bad")
    if not me.hearing:
        yield Pip("Deaf", "ear-hearing-off", "bad")
    if me.hiding:
        yield Pip("Hiding", "incognito")
    if me.concentrating:
        yield Pip(f"Concentrating on {me.concentrating}", "head-lightbulb", "good")
    for effect in me.effects:
        if effect.bonus:
            yield Pip(effect.name, *(("arrow-up-bold", "good") if effect.bonus > 0 else ("arrow-down-bold", "bad")))
    if any(ability.speed == "reaction" for ability in me.abilities):
        yield Pip("Reaction", "lightning-bolt", spent=me.name in state.ledger.reacted or not me.able)


def marks(state: State, selected: Sheet) -> Iterator[Mark]:
    """For the GM: a line from each enemy that is aware of it, dashed if that one cannot see it."""
    for enemy in watchers(state, selected):
        in_sight = sees(state, enemy, selected)
        yield Arrow(
            best_line(state.board, enemy, selected), enemy.side, "sees" if in_sight else "aware", dashed=not in_sight
        )
