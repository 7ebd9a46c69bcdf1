"""The GM adds an attack, a roll, a counter or a save to a sheet by typing one line, and deletes it with a click."""

import re
from collections.abc import Callable, Iterator
from functools import partial

from pydantic import JsonValue

from vtt import kit
from vtt.rulesets.freeform.display import brief
from vtt.rulesets.freeform.ledger import Referee
from vtt.rulesets.freeform.sheet import Sheet

_EXAMPLES = {
    "attack": "Bow +5 1d8+3 range 80",
    "roll": "Stealth 1d20+5",
    "counter": "Arrows 20",
    "save": "dex +2",
}
_LENGTH = r"[0-9]{1,6}(?:\.[0-9]{1,6})?"
_CLAUSES = (
    rf"(?:range|reach) (?P<range>{_LENGTH})(?:/{_LENGTH})?",
    r"dc (?P<dc>[0-9]{1,6}) (?P<save>\w+)",
    rf"(?P<shape>circle|square|cone|line) (?P<size>{_LENGTH})",
    r"recharge (?P<recharge>[0-9])",
    r"(?P<half>half)",
)
_DICE = r"\(*[0-9]*d[0-9f%].*|[0-9]{1,6}"
_AVERAGE = re.compile(r"(?<= )[0-9]+ \(([^()]*)\)")
_FILLER = re.compile(
    r" (?:to hit|hit:|one target|damage|save|ft|feet|m|slashing|piercing|bludgeoning|acid|cold|fire|force"
    r"|lightning|necrotic|poison|psychic|radiant|thunder)\.?(?= |$)",
    re.IGNORECASE,
)
"""What a stat block says among an attack's numbers, and that changes none of them."""


def _parts(pattern: str, line: str, kind: str) -> dict[str, str]:
    """The name that a line begins with, and the pattern's groups. An attack's name ends before any number."""
    name = r"\S+(?: [^\s0-9+-]\S*)*?" if kind == "attack" else ".+?"
    if not (match := re.fullmatch(rf"(?P<name>{name}){pattern}", line, re.IGNORECASE)):
        raise kit.Refusal(f"Write the {kind} as in “{_EXAMPLES[kind]}”.")
    return match.groupdict("")


def _attack(line: str) -> tuple[str, JsonValue]:
    found: dict[str, str] = {}
    if number := re.search(r" [+-]?[0-9]", line):
        line = line[: number.start()] + _FILLER.sub("", _AVERAGE.sub(r"\1", line[number.start() :]))
    for clause in _CLAUSES:
        if match := re.search(rf" {clause}(?= |$)", line, re.IGNORECASE):
            found |= match.groupdict()
            line = line.replace(match[0], "", 1)
    found |= _parts(rf"(?: (?P<bonus>[+-][0-9]{{1,6}}))?(?: (?P<damage>{_DICE}))?", line, "attack")
    readers: dict[str, Callable[[str], JsonValue]] = {
        **dict.fromkeys(("name", "damage", "save"), str),
        **dict.fromkeys(("bonus", "dc", "recharge"), int),
        "range": float,
        "half": bool,
    }
    table = {key: read(found[key]) for key, read in readers.items() if found.get(key)}
    if "shape" in found:
        table["area"] = {"shape": found["shape"], "size": float(found["size"])}
    return found["name"], table


def _entry(kind: str, line: str) -> tuple[str, JsonValue]:
    """The name and the value that a typed line gives."""
    line = " ".join(line.replace("−", "-").replace(",", " ").split())[:500]
    if kind == "attack":
        return _attack(line)
    if kind == "roll":
        found = _parts(rf" (?:(?P<bonus>[+-][0-9]{{1,6}})|(?P<dice>{_DICE}))", line, kind)
        return found["name"], found["dice"] or f"1d20{found['bonus']}"
    found = _parts(r" (?P<number>[+-]?[0-9]{1,6})", line, kind)
    return found["name"], int(found["number"])


def _edit(referee: Referee, words: kit.Words, *, kind: str, adds: bool) -> None:
    """A new entry takes the place of one of its name."""
    me = words.named(referee.state.creatures, "a creature in this game")
    table, key = kit.dumped(me), f"{kind}s"
    entries: dict[str, JsonValue] = (
        {attack.name: kit.dumped(attack) for attack in me.attacks} if kind == "attack" else {**getattr(me, key)}
    )
    if adds:
        name, value = _entry(kind, words.text(f"words such as “{_EXAMPLES[kind]}”"))
        entries[next((old for old in entries if old.casefold() == name.casefold()), name)] = value
    else:
        del entries[name := words.one_of(entries, f"one of {me.name}'s {key}")]
    table[key] = [*entries.values()] if kind == "attack" else entries
    if kind == "attack" and not adds:
        table["routine"] = [each for each in me.routine if each.casefold() != name.casefold()]
    referee.update(kit.validated(Sheet, table, referee.library))
    referee.note(f"{me.name} {'gets' if adds else 'loses'} the {kind} {name}.", me, secret=me.side != "party")


COMMANDS = {
    f"{verb} {kind} for": partial(_edit, kind=kind, adds=verb == "new")
    for verb in ("new", "delete")
    for kind in _EXAMPLES
}


def _rows(me: Sheet) -> Iterator[tuple[kit.Cell, ...]]:
    def button(verb: str, kind: str, text: str, icon: str, name: str = "") -> kit.Cell:
        asks = "" if name else f"{me.name}'s {kind}: {_EXAMPLES[kind]}"
        words = f"{verb} {kind} for {kit.spelled(me.name)} {kit.spelled(name) if name else ''}".strip()
        label = f"{verb.capitalize()} {name or kind}"
        return kit.Cell(text, (kit.Offer(label=label, text=words, asks=asks, actor="GM"),), icon)

    yield tuple(button("new", kind, kind.capitalize(), "plus") for kind in _EXAMPLES)
    yield (kit.Cell("Add a spell as an attack, as in “Blast 8d6 range 150 DC 15 dex half circle 20 recharge 5”."),)
    listed = {
        "attack": {attack.name: brief(attack) for attack in me.attacks},
        "roll": me.rolls,
        "counter": me.counters,
        "save": {name: f"{bonus:+}" for name, bonus in me.saves.items()},
    }
    for kind, entries in listed.items():
        for name, value in entries.items():
            yield kit.Cell(name), kit.Cell(f"{kind}: {value}"), button("delete", kind, "", "delete-outline", name)


def panel(me: Sheet) -> kit.Panel:
    return kit.Panel(title="Attacks and rolls", icon="playlist-edit", rows=tuple(_rows(me)))
