"""Finds the keys that an entry gives in vain: each is accepted, but no rule reads it on an entry of that sort."""

from collections.abc import Iterator
from dataclasses import fields

from vtt.engine.model.schema import Entry
from vtt.rulesets.skirmish.content import STATS, Effect, Gear, Power, Talent
from vtt.rulesets.skirmish.sheet import Sheet

_ON_HIT = frozenset({"inflicts", "push", "drain", "pierce", "cap"})
_COSTS = frozenset({"mp", "cooldown"})
_IN_USE = _COSTS | {"range", "radius", "targets", "damage", "heal", "restores", "inflicts", "cures", "push", "reveals"}
_POWER = _ON_HIT | _IN_USE
_GEAR = _POWER | {*STATS, "bonus", "mec", "per_mp", "slots", "owner", "attuned", "hits", "coating"}
_TALENT = _POWER | {"bonus", "per_rank"}


def warnings(entry: Entry) -> Iterator[str]:
    """Its own, and those of the entries that it holds."""
    yield from _own(entry)
    for key in fields(entry):
        value = getattr(entry, key.name)
        for inner in value if isinstance(value, tuple) else (value,):
            if isinstance(inner, Entry):
                yield from (f"{key.name} ({inner.name}), {warning}" for warning in warnings(inner))


def _own(entry: Entry) -> Iterator[str]:
    if isinstance(entry, Gear):
        yield from _gear(entry)
    elif isinstance(entry, Talent):
        yield from _talent(entry)
    elif isinstance(entry, Effect):
        yield from _effect(entry)
    elif isinstance(entry, Sheet):
        yield from _sheet(entry)


def _sheet(creature: Sheet) -> Iterator[str]:
    if creature.post and creature.temperament != "guard":
        yield 'post: has no effect without temperament = "guard"'
    if (bow := creature.held("ranged")) and bow.kind == "ranged" and not creature.carried("ammo"):
        yield f"pack: has no arrows, so its {bow.name} cannot shoot"
    if creature.stock and creature.side != "neutral":
        yield "stock: only a neutral trades"
    yield from (
        f"stock: {ware.name} has no price, so it is not for sale" for ware in creature.stock or () if ware.price is None
    )


def _given(power: Power, keys: frozenset[str]) -> list[str]:
    return [key.name for key in fields(power) if key.name in keys and getattr(power, key.name) != key.default]


def _in_use(power: Power) -> frozenset[str]:
    """The keys that count when it is used with no attack roll."""
    return _IN_USE | {"drain", "cap"} if power.damage else _IN_USE


def _gear(gear: Gear) -> Iterator[str]:
    usable = gear.kind in ("potion", "scroll", "gadget") or (gear.type is not None and gear.active)
    spell_grows = gear.damage or gear.heal or gear.restores or (gear.inflicts and gear.inflicts.left)
    read = (
        (gear.type, {*STATS, "bonus", "mec"}),
        (gear.weapon, _ON_HIT | {"coating"}),
        (gear.weapon and gear.coating, {"hits"}),
        (gear.type == "ranged", {"range"}),
        (gear.kind == "wand", {"mp"}),
        (gear.kind == "spellbook", {"slots", "owner", "attuned"}),
        (gear.kind == "ammo", _ON_HIT | {"damage"}),
        (gear.kind == "poison", _COSTS | {"mec", "inflicts", "hits"}),
        (gear.supply, _COSTS | {"mec", "bonus"}),
        (gear.kind in ("lockpick", "disarm-kit", "pick"), {"mec", "bonus"}),
        (usable, _in_use(gear) | {"mec"}),
        (gear.kind == "scroll" and spell_grows, {"per_mp"}),
    )
    for key in _given(gear, _GEAR.difference(*(keys for applies, keys in read if applies))):
        yield f"{key}: has no effect on this {gear.kind} item{_remedy(key, usable)}"
    if gear.kind == "poison" and not gear.inflicts:
        yield "inflicts: is missing, so this poison does nothing"


def _talent(talent: Talent) -> Iterator[str]:
    if talent.strike:
        read, sort = _ON_HIT | _COSTS | {"radius", "damage", "bonus"}, "a strike"
    elif talent.active:
        read, sort = _in_use(talent), "a talent that is not a strike"
    elif talent.narrated:
        read, sort = _COSTS | {"range", "radius", "targets"}, "a talent that the GM narrates"
    else:
        read, sort = frozenset({"pierce", "drain", "cap"}), "a talent that is always at work"
    if talent.damage or (not talent.strike and (talent.heal or talent.restores)):
        read |= {"per_rank"}
    for key in _given(talent, _TALENT - read):
        yield f"{key}: has no effect on {sort}{_remedy(key, talent.active and not talent.strike)}"
    if talent.per_rank and talent.ranks == 1 and "per_rank" in read:
        yield "per_rank: has no effect on a talent with one rank"
    if len(talent.spells) > talent.ranks:
        yield f"spells: each rank teaches one, so {talent.spells[talent.ranks].name} is never learnt"


def _remedy(key: str, used: bool) -> str:
    if key in STATS:
        return ", which cannot be equipped"
    if key in ("per_mp", "per_rank"):
        return ": it adds to the damage, healing or effect of a spell, or to a talent's dice"
    return ", since it has no damage" if used and key in ("drain", "cap") else ""


def _effect(effect: Effect) -> Iterator[str]:
    if effect.toxic and not effect.magnitude:
        yield "magnitude: is missing, so it deals no damage over time"
    if effect.curse and effect.duration:
        yield "duration: has no effect on a curse"
    if effect.curse and effect.buff:
        yield "buff: has no effect on a curse"
