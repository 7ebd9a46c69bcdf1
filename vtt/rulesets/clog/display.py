"""How a creature and its order look: the sheet's rows, the token's pips, arrows and zones."""

from collections.abc import Iterator

from vtt.engine.model.offers import Row
from vtt.engine.model.state import SIDES
from vtt.engine.model.view import Arrow, Mark, Pip, Shade
from vtt.rulesets.clog.contact import pace, zone
from vtt.rulesets.clog.ledger import UNBIDDEN, State
from vtt.rulesets.clog.sheet import Sheet, Weapon

_ORDER_ICONS = {"hold": "hand-back-right", "brace": "shield", "aim": "crosshairs", "reload": "reload", "task": "hammer"}
_ORDER_ICONS |= dict.fromkeys(("form", "reform", "split", "spread"), "dots-grid")


def conditions(state: State, creature: Sheet) -> list[Pip]:
    fouled = any(weapon and weapon.fouled for weapon in (creature.weapon, creature.missile))
    pips = (
        (creature.routed, Pip("Routed", "flag-variant", "bad")),
        (creature.helpless, Pip("Helpless", "handcuffs", "bad")),
        (creature.stunned, Pip(f"{creature.stunned} stunned" if creature.team else "Asleep", "sleep", "bad")),
        (state.ledger.surprised(creature), Pip("Surprised", "alert", "bad")),
        (creature.wavering, Pip("Checks morale", "heart-broken", "bad")),
        (creature.team and creature.disordered, Pip("Disordered", "scatter-plot", "bad")),
        (creature.prone, Pip("Prone", "arrow-collapse-down", "bad")),
        (fouled, Pip("Fouled", "wrench", "bad")),
        (creature.missile and creature.missile.unloaded, Pip("Unloaded", "reload", "bad")),
        (creature.aimed, Pip(f"Aimed {creature.aimed}", "crosshairs-gps", "good")),
        (creature.attached, Pip("Exposed" if creature.exposed else "Attached", "link")),
        (creature.dragging, Pip("Dragging", "weight")),
    )
    return [pip for holds, pip in pips if holds and creature.heads]


def pips(state: State, creature: Sheet) -> tuple[Pip, ...]:
    deeds, side = state.ledger.line(creature.name).deeds, creature.side
    orders = (Pip(deed.verb.title(), _ORDER_ICONS[deed.verb], side) for deed in deeds if deed.verb in _ORDER_ICONS)
    spells = (Pip(deed.text, "auto-fix", side) for deed in deeds if deed.verb == "cast")
    return *orders, *spells, *conditions(state, creature)


def marks(state: State) -> Iterator[Mark]:
    for side in SIDES:
        squares = (
            square
            for team in state.standing(side)
            if (around := zone(state, team))
            for square in (*around, *team.squares)
        )
        if known := frozenset(square for square in squares if state.board[square] != "?"):
            yield Shade(known, side)
    for line in state.ledger.lines:
        if line.name not in state or any(column.round == state.round for column in state.ledger.columns):
            continue  # Once the log is closed the creatures move, and a path would no longer start where it did.
        creature = state[line.name]
        start = creature.at
        for deed in line.deeds:
            if deed.steps:
                path = deed.path_from(start)
                start = path[-1]
                yield Arrow(path, creature.side, "" if deed.verb == "move" else deed.verb.title(), order_of=line.name)
            elif aim := state[deed.target].at if deed.target in state else deed.at:
                if deed is line.motion:
                    yield Arrow((start, aim), creature.side, order_of=line.name)
                elif not (line.motion and line.motion.target == deed.target != ""):
                    yield Arrow((start, aim), creature.side, dashed=True, order_of=line.name)


def _weapon_row(label: str, weapon: Weapon, key: str) -> Row:
    why = f"{weapon.odd} damage on an odd hit, {weapon.even} on an even one. {weapon.description}"
    return Row(label, f"{weapon.name} {weapon.odd}/{weapon.even}", why.strip(), key, "Arms")


def rows(state: State, creature: Sheet) -> Iterator[Row]:
    line = state.ledger.line(creature.name)
    open_to_view = creature.side == "party" or not state.ledger.sealed
    if open_to_view:
        yield Row("Order", line.noted(creature) or "•", line.explained(creature) or UNBIDDEN)
    if creature.team:
        yield Row("Standing", f"{creature.heads} of {len(creature.members)}", "At half or fewer it checks morale.")
        why = "Each member's hit points. Hits go round the team from the least hurt."
        yield Row("HP of each", ", ".join(map(str, creature.members)), why, "members", private=True)
    else:
        yield Row("HP", f"{creature.hp}/{creature.max_hp}", key="hp", private=True)
    yield Row("Armor", str(creature.armor), "Taken off each hit, which still deals 1.", "armor", private=True)
    yield Row("Move", str(pace(state, creature, line)), "4 squares; 2 while dragging; 1 while reloading.")
    early = creature.mounted or creature.steady
    yield Row("Strikes", "first" if early else "second", "Riders and steady teams strike before the rest.")
    if shown := conditions(state, creature):
        yield Row("Condition", ", ".join(pip.label for pip in shown))
    if open_to_view:
        yield from _scores(creature)
    yield _weapon_row("Weapon", creature.arms, "weapon")
    if creature.team:
        yield Row("Across a side", str(creature.rank), "Up to 3 strike, or 6 with reach.", section="Arms")
    if missile := creature.missile:
        yield _weapon_row("Missile", missile, "missile")
        yield Row("Range", " / ".join(map(str, missile.bands)), "It hits on 13, 10 and 7 or less.", section="Arms")
    for spell in creature.spells:
        yield Row(
            spell.name, "at will" if spell.uses is None else f"{spell.left} left", spell.description, "spells", "Spells"
        )
    for section, items in (("Belt", creature.belt), ("Pack", creature.pack)):
        yield from (Row(item.name, f"×{item.count}", item.description, section.lower(), section) for item in items)


def _scores(creature: Sheet) -> Iterator[Row]:
    if creature.unit:
        yield Row("Unit", creature.unit, "All of a unit take one order.", "unit")
    if creature.attached:
        yield Row("Attached to", creature.attached, "A Motion of its own leaves the team.", "attached")
    yield Row("STR", str(creature.strength), "A d20 of this or less withdraws safely.", "str", "Tests")
    yield Row("DEX", str(creature.dex), "A d20 of this or less sprints 6 squares.", "dex", "Tests")
    yield Row("Morale", str(creature.morale), "Above it on a d10, it falls back or routs.", "morale", "Tests")
    yield Row("Loyalty", str(creature.loyalty), "Above it on a d10, it holds or routs.", "loyalty", "Tests")
