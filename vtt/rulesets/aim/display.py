"""A fighter as the table sees it: the badges on its token, the rows of its sheet, and its statuses."""

from collections.abc import Iterator

from vtt.engine.events import Term, plus, sum_of
from vtt.engine.library import Library
from vtt.engine.offers import Cell, Panel, Row, gm_offer, heading
from vtt.engine.phrases import plural, sentence
from vtt.engine.view import Pip
from vtt.engine.words import spelled
from vtt.rulesets.aim.attacks import attack_skill, bonus_of, described, dodge_skill, favours_stealth, terms_of
from vtt.rulesets.aim.sheet import SKILLS, Fighter, Gear, Kind, Skill, Status
from vtt.rulesets.aim.turns import ACTIONS, Action, AimState, can_react, has_turn, may, steps_left

_REACHES: dict[Kind, str] = {"melee": "in your zone", "thrown": "up to one zone away, and it is used up"}
_SKILL_USES: dict[Skill, str] = {
    "fight": "Melee weapons, and throwing.",
    "shoot": "Ranged weapons, and throwing.",
    "stealth": "Any weapon, throwing, and dodging.",
    "academics": "Spells.",
    "athletics": "Dodging.",
}


def pips(state: AimState, fighter: Fighter) -> Iterator[Pip]:
    for action in ACTIONS if has_turn(state, fighter) else ():
        yield Pip(action, tone=fighter.side, spent=not may(state, fighter, action))
    if fighter.standing:
        if fighter.disadvantage:
            yield Pip("Disadvantage", "thumb-down", "bad")
        yield from (Pip(s.name, s.icon, "good" if s.helps else "bad") for s in fighter.statuses)


def rows(state: AimState, fighter: Fighter) -> Iterator[Row]:
    yield Row("HP", f"{fighter.hp} / {fighter.max_hp}", "At 0 it is down.", "hp", private=True)
    if fighter.max_mana:
        yield Row("Mana", f"{fighter.mana} / {fighter.max_mana}", "Paid for a spell, hit or miss.", "mana")
    speed = (Term(fighter.mvmt, "MVMT"), *(Term(status.mvmt, status.name) for status in fighter.statuses))
    yield Row("MVMT", str(fighter.speed), f"Zones in one Move: {sum_of(speed)}.", "mvmt")
    skill = dodge_skill(fighter)
    why = f"The better of Athletics and Stealth: {sum_of(terms_of(fighter, skill))}."
    yield Row("Dodge", _modifier(bonus_of(fighter, skill)), why, private=True)
    for action in ACTIONS if has_turn(state, fighter) else ():
        yield Row(action, _standing_of(state, fighter, action), "Any two of the three, none twice.", section="Turn")
    for skill in SKILLS:
        private = skill in ("stealth", "athletics")
        yield Row(skill.capitalize(), _modifier(fighter.score(skill)), _SKILL_USES[skill], skill, "Skills", private)
    for gear in fighter.pack:
        value = f"{gear.heal} HP" if gear.mends else f"{gear.damage} damage" if gear.damage != "0" else gear.status
        yield Row(gear.label, value or gear.kind, summary(fighter, gear), section="Pack")
    for reaction in fighter.reactions:
        why = f"Once a round, in place of a dodge, it {described(reaction)}."
        yield Row(reaction.name, "ready" if can_react(state, fighter) else "spent", why, "", "Reactions", True)
    if fighter.disadvantage:
        yield Row("Disadvantage", "−2", "On its next attack or dodge.", "disadvantage", "Statuses")
    yield from (Row(s.name, plural(s.turns, "turn"), _explained(s), section="Statuses") for s in fighter.statuses)


def _standing_of(state: AimState, fighter: Fighter, action: Action) -> str:
    taken = action in state.ledger.usage(fighter).actions
    if may(state, fighter, action):
        return f"{steps_left(state, fighter)} left" if taken else "ready"
    return "spent" if taken else "stuck" if action == "Move" and not fighter.speed else "no time"


def _modifier(number: int) -> str:
    return plus(number) if number else "0"


def summary(owner: Fighter, gear: Gear) -> str:
    """What a piece of gear does in its owner's hands."""
    does = [f"{gear.damage} damage"] if gear.damage != "0" else []
    does += [f"heals {gear.heal}"] if gear.heal != "0" else []
    does += [f"leaves its target {gear.status}"] if gear.status else []
    does += [f"costs {gear.mana} mana"] if gear.mana else []
    if gear.kind != "item" and not gear.mends:
        skill = attack_skill(owner, gear, stealthy=favours_stealth(owner, gear))
        does.insert(0, f"{skill.capitalize()}, {_REACHES.get(gear.kind, 'into any zone in sight')}")
    return f"{sentence('; '.join(does))} {gear.description}".strip(" ") if does else gear.description


def _explained(status: Status) -> str:
    does = [f"{status.damage} damage at the end of each turn"] if status.damage else []
    does += [f"{plus(status.rolls)} to attack and dodge"] if status.rolls else []
    does += [f"{plus(status.mvmt)} MVMT"] if status.mvmt else []
    return f"{'; '.join(does)}." if does else status.description or "The GM says what it does."


def status_panel(library: Library, fighter: Fighter) -> Panel:
    """The GM's buttons to add a status, and to lengthen or clear one."""
    name = spelled(fighter.name)
    lines = [heading(f"{fighter.name}'s statuses")]
    borne = [
        (
            Cell(status.name, icon=status.icon, hint=_explained(status)),
            Cell(
                plural(status.turns, "turn"),
                (gm_offer("Set turns", f'status {name} "{status.name}" for', asks="How many turns?"),),
            ),
            Cell("Clear", (gm_offer("Clear", f"clear {name} {spelled(status.name)}"),), icon="close"),
        )
        for status in fighter.statuses
    ]
    known = [gm_offer(s.name, f'status {name} "{s.name}"', hint=_explained(s)) for s in library.all(Status)]
    add = Cell("Add a status", (*known, gm_offer("Another…", f"status {name}", asks="What is it called?")), icon="plus")
    return Panel(title="Statuses", icon="alert-decagram", rows=(*lines, *borne, (add,)))
