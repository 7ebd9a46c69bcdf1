"""What the window shows of an endurance game: offers, sheets, tokens, marks and the GM's panel."""

from collections.abc import Iterator
from functools import partial

from vtt.board.squares import neighbours
from vtt.engine.doors import hinged, swing_offers
from vtt.engine.events import signed, sum_of
from vtt.engine.offers import Aim, Cell, Offer, Panel, Row, gm_offer
from vtt.engine.view import Arrow, Mark, Pip
from vtt.engine.words import spelled
from vtt.rulesets.endurance.abilities import template
from vtt.rulesets.endurance.awareness import SUBTLE, sees, watchers
from vtt.rulesets.endurance.sheet import ACTIONS, SKILLS, Ability, Character, Scene, in_combat
from vtt.rulesets.endurance.verbs import gait

_KEYS = "ursd"
"""For the first abilities; any more share a menu."""
_USES = {
    "prowess": "Attack and defence at 1 m, and speed",
    "precision": "Attacks at longer range",
    "reflexes": "Defence at longer range",
    "awareness": "Initiative, and keeping track of those who hide",
    "discretion": "Hiding",
}


def offers(state: Scene, me: Character) -> Iterator[Offer]:
    if me.status in ("helpless", "unconscious") and not in_combat(state):
        yield Offer(label="Recover", text="recover", icon="bed", key="w", hint="Outside combat, get back up.")
    if not me.standing:
        return
    quiet = max(me.speed // 2 - state.ledger.used_by(me).metres, 0)
    hint = f"{state.ledger.metres_left(me)} m left, of which {quiet} m unheard. Split it as you like."
    label = "Move" if me.able else "Crawl"
    yield Offer(label=label, text="move", icon="walk", hint=hint, key="m", gait=gait(state, me), direct=True)
    if not me.able:
        return
    enemies = tuple(enemy.name for enemy in state.enemies(me))
    usable = [a for a in me.abilities if not a.cue and not (a.speed == "ritual" and in_combat(state))]
    # A click on an enemy means the first attack that reaches, so those of the creature's own come first.
    for index, ability in enumerate(usable):
        yield _ability_offer(state, me, ability, enemies, _KEYS[index : index + 1])
    hint = "An action, once a turn: Prowess against Prowess, for 1 damage."
    yield Offer(label="Attack", text="attack", icon="sword", hint=hint, key="a", aims=enemies, direct=True)
    hint = "An action: Discretion against the Awareness of each enemy that is aware of you and cannot see you."
    yield Offer(label="Hide", text="hide", icon="incognito", hint=hint, key="h")
    yield from swing_offers(state.board, me, "It takes an action.")
    yield from _other_offers(state, me)


def _ability_offer(state: Scene, me: Character, ability: Ability, enemies: tuple[str, ...], key: str) -> Offer:
    friends = tuple(c.name for c in state.creatures if c.side == me.side and c.status != "dead")
    aims: tuple[Aim, ...] | None = enemies if ability.harmful else friends
    if not ability.range or not (ability.harmful or ability.heal or ability.lasts or ability.range > 1):
        aims = None
    elif not (ability.harmful or ability.heal or ability.lasts):
        aims = (*friends, *enemies)
    if aims is not None and ability.area:
        # Its own square is always in range, so the offer stands when only empty squares can be aimed at.
        aims = (*aims, me.at)
    blow = "bow-arrow" if ability.range > 1 else "sword-cross"
    icon = "heart-plus" if ability.heal else "creation" if ability.spell else blow if ability.harmful else "star"
    return Offer(
        label=ability.name,
        text=f"use {spelled(ability.name)}{'' if aims is None else ' on'}",
        icon="flare" if ability.area else icon,
        hint=f"{ability.summary}. {ability.description}".strip(),
        key=key,
        group="" if key else "Abilities",
        aims=aims,
        anywhere=aims is not None and bool(ability.area),
        area=partial(template, state.board, radius=ability.area) if ability.area else None,
        direct=ability.speed == "attack" and not ability.area,
    )


def _other_offers(state: Scene, me: Character) -> Iterator[Offer]:
    other, board = partial(Offer, group="Other"), state.board
    hint = "Any other action. It goes in the log, and the GM says what comes of it."
    yield other(label="Act", text="act", icon="hand-back-right", hint=hint, key="k", asks="What do you do?")
    shut = [s for s in neighbours(me.at) if (thing := hinged(board, me.at, s)) and not thing.open]
    if things := tuple(s for s in neighbours(me.at) if s in shut or board[s] in "o%"):
        hint = "Attack a door or an obstacle. It needs no roll, and 3 damage breaks it."
        yield other(label="Smash", text="attack", icon="hammer", hint=hint, key="b", aims=things)
    if friends := tuple(c.name for c in state.standing(me.side) if c.at in neighbours(me.at)):
        hint = "Attack a willing friend. It needs no roll."
        yield other(label="Strike a friend", text="attack", icon="account-alert", hint=hint, aims=friends)
    if me.concentrating:
        hint = f"Stop concentrating on {me.concentrating}. It is free."
        yield other(label="Release", text="release", icon="head-remove", hint=hint, key="j")


def rows(state: Scene, me: Character) -> Iterator[Row]:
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


def _sense_rows(state: Scene, me: Character) -> Iterator[Row]:
    row = partial(Row, section="Senses")
    yield row("Sight", "yes" if me.sighted else "blind", "The blind notice others by sound alone.", "blind")
    yield row("Hearing", "yes" if me.hearing else "deaf", "The deaf forget whom they cannot see.", "deaf")
    # Only the GM's state has secrets in it.
    if me.side == "party" or state.secrets:
        names = _known_to(state, me)
        yield row("Aware of", _briefly(names), f"It can target: {', '.join(names) or 'no enemy'}.", "aware")
    if state.secrets:
        names = [enemy.name for enemy in watchers(state, me)]
        yield row("Noticed by", _briefly(names), f"It can be targeted by: {', '.join(names) or 'no enemy'}.")


def _known_to(state: Scene, me: Character) -> list[str]:
    return [enemy.name for enemy in state.enemies(me) if enemy.name in me.aware]


def _briefly(names: list[str]) -> str:
    return f"{len(names)} enemies" if len(names) > 2 else ", ".join(names) or "nobody"


def pips(state: Scene, me: Character) -> Iterator[Pip]:
    if me.status == "helpless":
        yield Pip("Helpless", "alert-octagon", "bad")
    if not me.sighted:
        yield Pip("Blind", "eye-off")
    if not me.hearing:
        yield Pip("Deaf", "ear-hearing-off")
    if me.hiding:
        yield Pip("Hiding", "incognito")
    if me.concentrating:
        yield Pip(f"Concentrating on {me.concentrating}", "head-lightbulb", "good")
    for effect in (effect for effect in me.effects if effect.bonus):
        yield Pip(effect.name, *(("arrow-up-bold", "good") if effect.bonus > 0 else ("arrow-down-bold", "bad")))
    if any(ability.speed == "reaction" for ability in me.abilities):
        yield Pip("Reaction", "lightning-bolt", spent=me.name in state.ledger.reacted or not me.able)


def marks(state: Scene, selected: Character) -> Iterator[Mark]:
    """For the GM: a line from each enemy that is aware of it, dashed if that one cannot see it."""
    for enemy in watchers(state, selected):
        in_sight = sees(state, enemy, selected.at)
        yield Arrow((enemy.at, selected.at), enemy.side, "sees" if in_sight else "aware", dashed=not in_sight)


def awareness_panel(state: Scene) -> Panel:
    lines = [tuple(Cell(title, heading=True) for title in ("Creature", "Aware of", "Makes a sound"))]
    for creature in (creature for creature in state.creatures if creature.standing):
        name = spelled(creature.name)
        subtle = f"Each enemy in earshot rolls Awareness against {SUBTLE}, or against Discretion if it is hiding."
        sounds = (
            gm_offer("Subtle", f"subtle sound {name}", icon="volume-low", hint=subtle),
            gm_offer("Loud", f"loud sound {name}", icon="volume-high", hint="All in earshot hear."),
        )
        known = ", ".join(_known_to(state, creature)) or "nobody"
        lines.append((Cell(creature.name, tone=creature.side), Cell(known, hint=known), Cell("Sound", sounds, "bell")))
    return Panel(title="Awareness", icon="ear-hearing", rows=tuple(lines))
