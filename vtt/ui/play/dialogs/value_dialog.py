"""The GM changes one of a creature's values."""

import json
from functools import partial
from typing import Literal, get_args, get_origin

from pygame import Rect

from vtt.board.checked_types import with_hyphens
from vtt.engine.model.offers import Row
from vtt.engine.model.schema import Key, dumped, keys_of, table_type
from vtt.engine.model.state import Creature
from vtt.engine.orders import build
from vtt.engine.orders.refusal import Refusal
from vtt.ui.dialogs.common import Menu, Option, Picker, Prompt
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.labels import hints_of, label_of

_SET_ELSEWHERE = frozenset(keys_of(Creature)) - {"side", "description"}
"""A creature's menu and a drag have the rest."""


def correct(seat: Seat, name: str, row: Row) -> None:
    _ask(seat, name, row.key)


def pick_value(seat: Seat, name: str) -> None:
    """Lists what the sheet shows or reports, and the switches and lists. The rest is the rules' own bookkeeping."""
    outlook = seat.outlook
    if outlook.is_veiled(name):
        raise Refusal("The foes' numbers are hidden from the players. Flip to the GM's view (V) to change them.")
    creature = outlook.state[name]
    table = dumped(creature)
    shown = {"description", *(row.key for row in outlook.rows(name)), *outlook.rules.report(outlook.state, creature)}
    kind: type = outlook.rules.creature
    hints = hints_of(kind)
    options = []
    for key, about in sorted(keys_of(kind).items(), key=lambda item: item[0] in keys_of(Creature)):
        is_list = isinstance(table[key], list) and table_type(about.annotation)
        if key not in _SET_ELSEWHERE and (key in shown or is_list or _choices(about)):
            label = f"{label_of(key)}: {_in_words(table[key])}"
            options.append(Option(label, partial(_ask, seat, name, key), "pencil", hints.get(about.attribute, "")))
    seat.window.open(Picker(f"Change a value of {name}", options))


def _choices(key: Key) -> tuple[object, ...]:
    """All that the key can be, if that is yes or no, or one of some words."""
    if isinstance(key.default, bool):
        return True, False
    if get_origin(key.annotation) is Literal:
        return get_args(key.annotation)
    match get_args(key.annotation):
        case words, empty if get_origin(words) is Literal and empty is type(None):
            return *get_args(words), None
    return ()


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return str(value.get("name") or _as_typed(value))
    if isinstance(value, list):
        return ", ".join(map(_in_words, value)) or "none"
    return "not set" if value in (None, "") else str(value)


def _as_typed(value: object) -> str:
    """As TOML writes it, on one line."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key} = {_as_typed(inner)}" for key, inner in value.items() if inner is not None) + "}"
    if isinstance(value, list):
        return f"[{', '.join(map(_as_typed, value))}]"
    return "none" if value is None else json.dumps(value, ensure_ascii=False)


def _ask(seat: Seat, name: str, key: str) -> None:
    """Asks for the new value of a creature's key, by a menu or a prompt, and sets it."""
    creature = seat.outlook.state[name]
    kind: type = seat.outlook.rules.creature
    about = keys_of(kind)[key]
    value = dumped(creature, brief=True).get(key, dumped(creature)[key])

    def done(text: str) -> None:
        relative = type(value) is int and with_hyphens(text).startswith(("+", "-"))
        if text != _as_typed(value):
            seat.order(build.set_typed(name, key, text, relative=relative))

    if choices := _choices(about):
        options = [
            Option(f"{label_of(key)}: {_in_words(c)}", partial(done, _as_typed(c)), "check" if c == value else "")
            for c in choices
        ]
        seat.window.open(Menu(options, Rect(seat.window.anchor, (0, 0))))
        return
    how = "Type the new number, or +3 or -3 to change it by that much."
    hint = how if type(value) is int else hints_of(kind).get(about.attribute, "")
    seat.window.open(Prompt(f"{name}: {label_of(key)}", done, _as_typed(value), hint))
