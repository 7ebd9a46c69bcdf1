"""A creature as the table sees it: the pips on its token and the rows of its sheet."""

from collections.abc import Iterator

from vtt.engine.model.events import Term, plus, sum_of
from vtt.engine.model.offers import Row
from vtt.engine.model.view import Pip
from vtt.engine.text.phrases import plural, sentence
from vtt.rulesets.aim.attacks import attack_skill, bonus_of, described, dodge_skill, favours_stealth, terms_of
from vtt.rulesets.aim.ledger import ACTIONS, Action, State, can_react, has_turn, may, steps_left
from vtt.rulesets.aim.sheet import SKILLS, Gear, Kind, Sheet, Skill, Status

_ICONS: dict[Action, str] = {"Attack": "sword", "Item": "bag-personal", "Move": "shoe-print"}
_REACHES: dict[Kind, str] = {"melee": "in your zone", "thrown": "up to one zone away, and it is used up"}
_SKILL_USES: dict[Skill, str] = {
    "fight": "Melee weapons, and throwing.",
    "shoot": "Ranged weapons, and throwing.",
    "stealth": "Any weapon, throwing, and dodging.",
    "academics": "Spells.",
    "athletics": "Dodging.",
}


def pips(state: State, creature: Sheet) -> Iterator[Pip]:
    if has_turn(state, creature):
        for action in ACTIONS:
            yield Pip(action, _ICONS[action], creature.side, spent=not may(state, creature, action))
    if creature.standing:
        if creature.disadvantage:
            yield Pip("Disadvantage", "thumb-down", "bad")
        yield from (Pip(s.name, s.icon, "good" if s.helps else "bad") for s in creature.statuses)


def rows(state: State, creature: Sheet) -> Iterator[Row]:
    yield Row("HP", f"{creature.hp} / {creature.max_hp}", "At 0 it is down.", "hp", private=True)
    if creature.max_mana:
        yield Row("Mana", f"{creature.mana} / {creature.max_mana}", "Paid for a spell, hit or miss.", "mana")
    speed = (Term(creature.mvmt, "MVMT"), *(Term(status.mvmt, status.name) for status in creature.statuses))
    yield Row("MVMT", str(creature.speed), f"Zones in one Move: {sum_of(speed)}.", "mvmt")
    skill = dodge_skill(creature)
    why = f"The better of Athletics and Stealth: {sum_of(terms_of(creature, skill))}."
    yield Row("Dodge", _modifier(bonus_of(creature, skill)), why, private=True)
    if has_turn(state, creature):
        why = "Any two of the three, none twice."
        yield from (Row(action, _standing_of(state, creature, action), why, section="Turn") for action in ACTIONS)
    for skill in SKILLS:
        private = skill in ("stealth", "athletics")
        yield Row(skill.capitalize(), _modifier(creature.score(skill)), _SKILL_USES[skill], skill, "Skills", private)
    for gear in creature.pack:
        value = f"{gear.heal} HP" if gear.mends else f"{gear.damage} damage" if gear.damage != "0" else gear.status
        yield Row(gear.label, value or gear.kind, summary(creature, gear), section="Pack")
    for reaction in creature.reactions:
        why = f"Once a round, in place of a dodge, it {described(reaction)}."
        yield Row(reaction.name, "ready" if can_react(state, creature) else "spent", why, "", "Reactions", True)
    if creature.disadvantage:
        yield Row("Disadvantage", "−2", "On its next attack or dodge.", "disadvantage", "Statuses")
    yield from (Row(s.name, plural(s.turns, "turn"), explained(s), section="Statuses") for s in creature.statuses)


def _standing_of(state: State, creature: Sheet, action: Action) -> str:
    taken = action in state.ledger.usage(creature).actions
    if may(state, creature, action):
        return f"{steps_left(state, creature)} left" if taken else "ready"
    return "spent" if taken else "stuck" if action == "Move" and not creature.speed else "no time"


def _modifier(number: int) -> str:
    return plus(number) if number else "0"


def summary(owner: Sheet, gear: Gear) -> str:
    """What a piece of gear does in its owner's hands."""
    does = [f"{gear.damage} damage"] if gear.damage != "0" else []
    does += [f"heals {gear.heal}"] if gear.heal != "0" else []
    does += [f"leaves its target {gear.status}"] if gear.status else []
    does += [f"costs {gear.mana} mana"] if gear.mana else []
    if gear.kind != "item" and not gear.mends:
        skill = attack_skill(owner, gear, stealthy=favours_stealth(owner, gear))
        does.insert(0, f"{skill.capitalize()}, {_REACHES.get(gear.kind, 'into any zone in sight')}")
    return f"{sentence('; '.join(does))} {gear.description}".strip(" ") if does else gear.description


def explained(status: Status) -> str:
    does = [f"{status.damage} damage at the end of each turn"] if status.damage else []
    does += [f"{plus(status.rolls)} to attack and dodge"] if status.rolls else []
    does += [f"{plus(status.mvmt)} MVMT"] if status.mvmt else []
    return f"{'; '.join(does)}." if does else status.description or "The GM says what it does."
