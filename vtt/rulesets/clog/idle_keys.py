"""The keys that a file may give, but that have no effect where they stand."""

from collections.abc import Iterator

from vtt.engine.model.schema import Entry
from vtt.rulesets.clog.sheet import Gear, Sheet, Spell, Weapon


def idle_keys(entry: Entry) -> Iterator[str]:
    if isinstance(entry, Gear) and entry.kind == "cargo" and entry.heal != "0":
        yield "heal: has no effect, since its kind is neither potion nor bandage"
    if isinstance(entry, Spell) and entry.persons > 1 and not (entry.damage or entry.heal or entry.sleep):
        yield "persons: has no effect without damage, heal or sleep"
    if isinstance(entry, Sheet):
        yield from _of_creature(entry)
        yield from _of_arms(entry.weapon, entry.missile)
        yield from _within("spells", *entry.spells)
        yield from _within("belt", *entry.belt)
        yield from _within("pack", *entry.pack)


def _of_creature(creature: Sheet) -> Iterator[str]:
    if creature.team and creature.hp != Sheet.hp:
        yield "hp: has no effect beside members"
    if not creature.team:
        yield from (
            f"{key}: has no effect on an individual" for key in ("disordered", "disposition") if getattr(creature, key)
        )
    if creature.frontage == 1 and creature.extends != Sheet.extends:
        yield "extends: has no effect without frontage"
    if creature.wakes_in and not creature.stunned:
        yield "wakes_in: has no effect without stunned"


def _of_arms(weapon: Weapon | None, missile: Weapon | None) -> Iterator[str]:
    """One that is carried as both uses all of its keys."""
    if weapon and weapon != missile:
        idle = (key for key in ("bands", "reload", "unloaded") if getattr(weapon, key) != getattr(Weapon, key))
        yield from (f"weapon ({weapon.name}), {key}: has no effect in melee, only as a missile" for key in idle)
    if missile and missile != weapon and missile.reach:
        yield f"missile ({missile.name}), reach: has no effect on a shot, only as a weapon"


def _within(key: str, *entries: Entry) -> Iterator[str]:
    return (f"{key} ({entry.name}), {warning}" for entry in entries for warning in idle_keys(entry))
