"""How a creature and its order look: the sheet's rows, the token's pips, arrows and zones."""

from collections.abc import Iterator

from vtt.engine.offers import Row
from vtt.engine.state import SIDES
from vtt.engine.view import Arrow, Mark, Pip, Shade
from vtt.rulesets.clog.ground import pace, zone
from vtt.rulesets.clog.ledger import State
from vtt.rulesets.clog.sheet import Fighter, Weapon

_ORDER_ICONS = {"hold": "hand-back-right", "brace": "shield", "aim": "crosshairs", "reload": "reload", "task": "hammer"}
_ORDER_ICONS |= dict.fromkeys(("form", "reform", "split", "spread"), "dots-grid")


def conditions(state: State, fighter: Fighter) -> list[Pip]:
    fouled = any(weapon and weapon.fouled for weapon in (fighter.weapon, fighter.missile))
    pips = (
        (fighter.routed, Pip("Routed", "flag-variant", "bad")),
        (fighter.helpless, Pip("Helpless", "handcuffs", "bad")),
        (fighter.stunned, Pip(f"{fighter.stunned} stunned" if fighter.team else "Asleep", "sleep", "bad")),
        (state.ledger.surprised(fighter), Pip("Surprised", "alert", "bad")),
        (fighter.wavering, Pip("Checks morale", "heart-broken", "bad")),
        (fighter.team and fighter.disordered, Pip("Disordered", "scatter-plot", "bad")),
        (fighter.prone, Pip("Prone", "arrow-collapse-down", "bad")),
        (fouled, Pip("Fouled", "wrench", "bad")),
        (fighter.missile and fighter.missile.unloaded, Pip("Unloaded", "reload", "bad")),
        (fighter.aimed, Pip(f"Aimed {fighter.aimed}", "crosshairs-gps", "good")),
        (fighter.attached, Pip("Exposed" if fighter.exposed else "Attached", "link")),
        (fighter.dragging, Pip("Dragging", "weight")),
    )
    return [pip for holds, pip in pips if holds and fighter.heads]


def pips(state: State, fighter: Fighter) -> tuple[Pip, ...]:
    deeds = [deed for deed in state.ledger.line(fighter.name).deeds if deed.verb in _ORDER_ICONS]
    orders = (Pip(deed.verb.title(), _ORDER_ICONS[deed.verb], fighter.side) for deed in deeds)
    return *orders, *conditions(state, fighter)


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
        fighter = state[line.name]
        start = fighter.at
        for deed in line.deeds:
            if deed.steps:
                path = deed.path_from(start)
                start = path[-1]
                yield Arrow(path, fighter.side, "" if deed.verb == "move" else deed.verb.title())
            elif aim := state[deed.target].at if deed.target in state else deed.at:
                if deed is line.motion:
                    yield Arrow((start, aim), fighter.side)
                elif not (line.motion and line.motion.target == deed.target != ""):
                    yield Arrow((start, aim), fighter.side, deed.text, dashed=True)


def _weapon_row(label: str, weapon: Weapon, key: str) -> Row:
    why = f"{weapon.odd} damage on an odd hit, {weapon.even} on an even one. {weapon.description}"
    return Row(label, f"{weapon.name} {weapon.odd}/{weapon.even}", why.strip(), key, "Arms")


def rows(state: State, fighter: Fighter) -> Iterator[Row]:
    line, open_to_view = state.ledger.line(fighter.name), fighter.side == "party" or not state.ledger.sealed
    if open_to_view:
        yield Row("Order", line.noted(fighter) or "•", "Without one it fights, or advances on a weaker or equal enemy.")
    if fighter.team:
        yield Row("Standing", f"{fighter.heads} of {len(fighter.members)}", "At half or fewer it checks morale.")
        why = "Hits go round the team from the least hurt."
        yield Row("Members", " ".join(map(str, fighter.members)), why, "members", private=True)
    else:
        yield Row("HP", f"{fighter.hp}/{fighter.max_hp}", key="hp", private=True)
    yield Row("Armor", str(fighter.armor), "Taken off each hit, which still deals 1.", "armor", private=True)
    yield Row("Move", str(pace(state, fighter, line)), "4 squares; 2 while dragging; 1 while reloading.")
    early = fighter.mounted or fighter.steady
    yield Row("Strikes", "first" if early else "second", "Riders and steady teams strike before the rest.")
    if shown := conditions(state, fighter):
        yield Row("Condition", ", ".join(pip.label for pip in shown))
    if open_to_view:
        yield from _scores(fighter)
    yield _weapon_row("Weapon", fighter.arms, "weapon")
    if fighter.team:
        yield Row("Across a side", str(fighter.rank), "Up to 3 strike, or 6 with reach.", section="Arms")
    if missile := fighter.missile:
        yield _weapon_row("Missile", missile, "missile")
        yield Row("Range", " / ".join(map(str, missile.bands)), "It hits on 13, 10 and 7 or less.", section="Arms")
    for spell in fighter.spells:
        yield Row(
            spell.name, "at will" if spell.uses is None else f"{spell.left} left", spell.description, "spells", "Spells"
        )
    for section, items in (("Belt", fighter.belt), ("Pack", fighter.pack)):
        yield from (Row(item.name, f"×{item.count}", item.description, section.lower(), section) for item in items)


def _scores(fighter: Fighter) -> Iterator[Row]:
    if fighter.unit:
        yield Row("Unit", fighter.unit, "All of a unit take one order.", "unit")
    if fighter.attached:
        yield Row("Attached to", fighter.attached, "A Motion of its own leaves the team.", "attached")
    yield Row("STR", str(fighter.strength), "A d20 of this or less withdraws safely.", "str", "Tests")
    yield Row("DEX", str(fighter.dex), "A d20 of this or less sprints 6 squares.", "dex", "Tests")
    yield Row("Morale", str(fighter.morale), "Above it on a d10, it falls back or routs.", "morale", "Tests")
    yield Row("Loyalty", str(fighter.loyalty), "Above it on a d10, it holds or routs.", "loyalty", "Tests")
