"""The Combat Log as a sheet, and the GM's controls for a round."""

from collections.abc import Iterator

from vtt.engine.model.offers import Cell, Cells, Panel, gm_offer, heading
from vtt.engine.model.state import played_by
from vtt.engine.model.view import Side
from vtt.engine.orders.words import spelled
from vtt.engine.text.markdown import escaped
from vtt.rulesets.clog.attacks import STEPS, TARGET_NUMBERS
from vtt.rulesets.clog.budget import EARSHOT, ORDERS_EACH, leaders, ordered
from vtt.rulesets.clog.ledger import UNBIDDEN, Column, Record, State, named
from vtt.rulesets.clog.sheet import Sheet

_SHOWN_ROUNDS = 5
_KEY = "→ Move  ⇒ Sprint  _ Hold  W Withdraw  F Form  • Automatic  A Attack  RA Ranged Attack  B Brace  S Spell"
_LEGEND = "\n".join(
    [
        ", ".join(entry.replace(" ", "\N{NO-BREAK SPACE}") for entry in _KEY.split("  ")) + ".",
        "E2,N1 is 2 squares east, then 1 north. A tick means carried out. Point at a cell to read it.",
    ]
)
_MODIFIERS = ("bad lighting", "obscuration", "wind", "foliage", "unstable footing")
_COVER = ("none", "partial", "half the body", "battlements", "arrow slit")


def combat_log(state: State) -> Panel:
    columns = state.ledger.columns
    table = [*_sheet(state, columns)]
    texts = [[f"~~{escaped(cell.text)}~~" if cell.struck else escaped(cell.text) for cell in row] for row in table]
    texts.insert(1, ["---"] * len(table[0]))
    title = f"# Combat Log: {escaped(state.name)}"
    export = "\n".join([title, "", *(f"| {' | '.join(row)} |" for row in texts), "", _KEY, ""])
    head, *body = _sheet(state, columns[-_SHOWN_ROUNDS:])
    # The rounds to come are ruled in, as on paper, so that the columns keep their width from the start.
    ahead = [Cell(f"Round {max(state.round, 1) + n}", heading=True) for n in range(1, _SHOWN_ROUNDS + 3 - len(head))]
    rows = ((*head, *ahead), *((*row, *[Cell()] * len(ahead)) for row in body))
    return Panel(title="Combat Log", icon="table-edit", rows=rows, export=export, docked=True)


def _sheet(state: State, columns: tuple[Column, ...]) -> Iterator[Cells]:
    """A row a unit and a column a round, between the two rows that show when the monsters went first or last."""
    number = max(state.round, 1)
    is_closed = bool(columns) and columns[-1].round == number
    open_rounds = [] if is_closed else [number]

    def initiative(first: Side) -> Cells:
        when = "first" if first == "foes" else "last"
        hint = f"By the initiative roll, the foes acted {when} in this round."
        cells = (Cell("Monster", tone="foes", hint=hint) if c.first == first else Cell() for c in columns)
        return Cell(f"Initiative {'won' if first == 'foes' else 'lost'}"), *cells, *(Cell() for _ in open_rounds)

    rounds = [*(column.round for column in columns), *open_rounds]
    yield _corner(state), *(Cell(f"Round {n}", heading=True) for n in rounds)
    yield initiative("foes")
    records = [{record.name: record for record in column.records} for column in columns]
    # A row keeps its place among its side when its unit falls, or joins another.
    sides = {record.name: record.side for column in columns for record in column.records}
    sides |= {c.name: played_by(c) for c in state.creatures if (c.standing and c.side != "neutral") or c.name in sides}
    for name in sorted(sides, key=lambda name: sides[name] != "party"):
        creature = named(state, name)
        cells = [_closed_cell(column.get(name)) for column in records]
        cells += [_open_cell(state, creature) for _ in open_rounds]
        yield Cell(name, tone=creature.side if creature else "plain", hint=(creature and creature.unit) or ""), *cells
    yield initiative("party")


def _corner(state: State) -> Cell:
    """The orders that the party has spent, if they are limited, with the key to the sheet."""
    text, hint = "Unit", _LEGEND
    if (pcs := leaders(state, "party")) is not None:
        text = f"Orders: {len(ordered(state, 'party'))} of {ORDERS_EACH * len(pcs)}"
        hint = f"Each PC gives {ORDERS_EACH} orders a round, to units within {EARSHOT} squares.\n{_LEGEND}"
    return Cell(text, icon="help-circle-outline", heading=True, hint=hint)


def _closed_cell(record: Record | None) -> Cell:
    if record is None:
        return Cell()
    outcome = "It was carried out." if record.done else "It was not carried out in full."
    hint = UNBIDDEN if record.text == "•" else f"{record.meaning}\n{outcome}".strip()
    return Cell(record.text, struck=record.done, hint=hint)


def _open_cell(state: State, creature: Sheet | None) -> Cell:
    if creature is None or not creature.standing:
        return Cell()
    if creature.side == "foes" and state.ledger.sealed:
        return Cell("?", hint="Secret until the round is played.")
    line = state.ledger.line(creature.name)
    text = line.noted(creature)
    return Cell(text, tone=creature.side, hint=line.explained(creature)) if text else Cell("•", hint=UNBIDDEN)


def judgement(state: State, selected: Sheet | None) -> Panel:
    options = state.ledger.options
    pause = gm_offer("Pause", f"pause {'off' if options.pause else 'on'}")
    odds = tuple(gm_offer(f"{tn} or less", f"initiative {tn}") for tn in range(7))
    names = dict.fromkeys((*options.modifiers, *_MODIFIERS))
    toggles = (gm_offer(f"{'Remove' if n in options.modifiers else 'Add'} {n}", f'modifier "{n}"') for n in names)
    modifiers = (*toggles, gm_offer("Another…", "modifier", asks="What hampers shots?"))
    rows: list[Cells] = [
        (Cell("Pause for target numbers"), Cell("On" if options.pause else "Off", (pause,), "pause")),
        (Cell("The party goes first on"), Cell(f"{options.initiative_tn} or less", odds, "dice-d6")),
        (Cell("Shots are hampered by"), Cell(", ".join(options.modifiers) or "nothing", modifiers, "weather-windy")),
    ]
    if selected and selected.standing:
        rows += [heading(selected.name), *_assessments(state, selected)]
    else:
        rows.append((Cell("Select a creature to call for a morale check or to assess its attack."),))
    return Panel(title="Judgement", icon="gavel", rows=tuple(rows))


def _assessments(state: State, creature: Sheet) -> Iterator[Cells]:
    name = spelled(creature.name)
    line = state.ledger.line(creature.name)
    check = Cell("Due") if creature.wavering else Cell("Call for one", (gm_offer("Morale", f"morale {name}"),))
    yield Cell("Morale check"), check
    surprise = gm_offer("Surprise", f"set {name} surprise {str(not creature.surprise).lower()}")
    yield Cell("Its side has surprise"), Cell("Yes" if creature.surprise else "No", (surprise,))
    if deed := line.does("attack", "shoot"):
        steps = (gm_offer(f"{tn}: {STEPS[tn]}" if tn in STEPS else str(tn), f"tn {name} {tn}") for tn in TARGET_NUMBERS)
        choices = (gm_offer("By the rules", f"tn {name} none"), *steps)
        yield Cell("Target number"), Cell(str(deed.tn or "By the rules"), choices)
    if deed := line.does("shoot"):
        covers = (gm_offer(f"{cover}: {word}", f"cover {name} {cover}") for cover, word in enumerate(_COVER))
        choices = (gm_offer("By the map", f"cover {name} none"), *covers)
        yield Cell("The target's cover"), Cell("By the map" if deed.cover is None else str(deed.cover), choices)
