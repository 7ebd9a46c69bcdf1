"""Says what an item, talent or effect does, from the same keys that the rules read."""

from collections.abc import Iterator

from vtt.engine.model.events import plus, total
from vtt.engine.orders.refusal import listed
from vtt.engine.text.phrases import plural, sentence
from vtt.rulesets.skirmish.content import STATS, Bonuses, Effect, Gear, Power, Talent, potency
from vtt.rulesets.skirmish.sheet import Sheet

SLOTS = "Main hand", "Off hand", "Body"
_BONUS_TO = {
    "melee": "Melee Attack",
    "great": "Melee Attack, sweeps three squares",
    "spear": "Melee Attack, reaches two squares straight",
    "ranged": "Ranged Attack",
    "wand": "to its roll, without ATK",
    "shield": "Armor",
    "armor": "Armor",
    "spellbook": "Influx in hand",
    "bandage": "HP to a lengthy recovery",
    "incense": "MP to a lengthy recovery",
    "lockpick": "to lockpicking",
    "disarm-kit": "to disarming",
    "pick": "to demolition",
}


def summary(entry: Effect | Gear | Talent) -> str:
    """Its numbers, then its own description."""
    text = "; ".join(_facts(entry))
    return " ".join(filter(None, (text and sentence(text), entry.description)))


def numbers(entry: Effect | Gear | Talent) -> str:
    """Its numbers and its price, for a list."""
    price = [f"${entry.price}"] if isinstance(entry, Gear) and entry.price is not None else []
    return ", ".join((*(fact for fact in _facts(entry) if fact != "tier 1"), *price))


def stat_line(creature: Sheet) -> str:
    """What a GM weighs a creature by, for a list."""
    facts = {
        f"{creature.full_hp} HP": True,
        f"melee {plus(total(creature.melee_attack))}": True,
        f"ranged {plus(total(creature.ranged_attack))}": creature.held("ranged"),
        f"Armor {creature.armor}": True,
        f"{creature.full_mp} MP": creature.full_mp,
        f"MOVE {creature.speed()}": True,
        f"{creature.worth} XP": creature.worth,
    }
    return ", ".join(text for text, holds in facts.items() if holds)


def _facts(entry: Effect | Gear | Talent) -> list[str]:
    if isinstance(entry, Effect):
        return [*_effect(entry)]
    return [*(_gear(entry) if isinstance(entry, Gear) else _talent(entry)), *_power(entry)]


def _bonuses(entry: Bonuses, each: str = "") -> Iterator[str]:
    return (f"{plus(getattr(entry, stat))} {label}{each}" for stat, label in STATS.items() if getattr(entry, stat))


def _effect(effect: Effect) -> Iterator[str]:
    yield from _bonuses(effect)
    if effect.toxic:
        yield "1 damage a round for each 5 of magnitude"
    if effect.stuns:
        yield "no Move, Action or attack of opportunity"
    if effect.regen:
        yield f"{effect.regen} HP a round"


def _gear(gear: Gear) -> Iterator[str]:
    if gear.type:
        yield f"tier {gear.tier}"
    if gear.kind in _BONUS_TO:
        yield f"{plus(gear.bonus)} {_BONUS_TO[gear.kind]}"
    yield from _bonuses(gear)
    measured = any(
        (
            gear.damage,
            gear.heal,
            gear.restores,
            gear.reveals,
            gear.inflicts and (gear.inflicts.magnitude or gear.inflicts.resist),
        )
    )
    facts = {
        f"needs MEC {gear.mec}": gear.mec,
        "adds MEC to its effect": gear.kind == "gadget" and measured,
        f"coats a weapon for {gear.hits} hits": gear.kind == "poison",
        f"coated with {gear.coating and gear.coating.label} for {gear.hits} more hits": gear.coating,
        f"{len(gear.spells)} of {gear.slots} slots filled": gear.kind == "spellbook",
        f"belongs to {'its holder' if gear.attuned else gear.owner}": gear.owner,
    }
    yield from (text for text, holds in facts.items() if holds)


def _talent(talent: Talent) -> Iterator[str]:
    each = " a rank" if talent.ranks > 1 else ""
    yield from _bonuses(talent, each)
    within = f"within {talent.radius}" if talent.radius > 1 else "in reach"
    crowd = f" on every enemy {f'within {talent.radius} of its target' if talent.strike == 'ranged' else within}"
    facts = {
        "free action": talent.free,
        f"a {talent.strike} attack{crowd if talent.radius else ''}": talent.strike,
        "the GM says what it does": talent.narrated,
        f"{plus(talent.bonus)} to the roll{each}": talent.bonus,
        f"by heart, one{each}: {listed((spell.name for spell in talent.spells), 'and')}": talent.spells,
    }
    yield from (text for text, holds in facts.items() if holds)


def _power(power: Gear | Talent) -> Iterator[str]:
    growth, step = (power.per_mp, "extra MP") if isinstance(power, Gear) else (power.per_rank, "further rank")
    more = f", +{growth} for each {step}" if growth else ""
    has_dice = power.damage or power.heal or power.restores
    facts = {
        f"{power.damage} damage past Armor{more}": power.damage,
        f"heals {power.heal}{more}": power.heal,
        f"restores {power.restores} MP{'' if power.damage or power.heal else more}": power.restores,
        _leaves(power) + ("" if has_dice or isinstance(power, Talent) else more): power.inflicts,
        f"for {power.targets}": power.targets,
        f"cures {listed(power.cures, 'and')}": power.cures,
        f"pushes {power.push}": power.push,
        f"searches {power.reveals} squares around": power.reveals,
        f"drains {power.drain * potency(power)} HP": power.drain,
        f"ignores {power.pierce * potency(power)} Armor": power.pierce,
        f"damage cap {power.cap}": power.cap is not None,
        f"range {power.range}": power.range,
        f"radius {power.radius}": power.radius and not (isinstance(power, Talent) and power.strike),
        f"{power.mp} MP": power.mp,
        f"cooldown {power.cooldown}": power.cooldown,
    }
    return (text for text, holds in facts.items() if holds)


def _leaves(power: Power) -> str:
    effect = power.inflicts
    if effect is None:
        return ""
    lasting = (
        f"{{{effect.magnitude * potency(power)}}}" if effect.magnitude else f"for {plural(effect.duration, 'round')}"
    )
    details = ", ".join([*_effect(effect), *(["DEF resists"] if effect.resist else [])])
    return f"{effect.name} {'as a curse' if effect.curse else lasting}{f' ({details})' if details else ''}"
