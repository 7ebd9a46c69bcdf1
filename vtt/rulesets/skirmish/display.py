"""A creature as the table sees it: the rows of its sheet, the pips on its token, and its numbers as JSON."""

from collections.abc import Iterator

from pydantic import JsonValue

from vtt.engine.mechanics.piles import counts
from vtt.engine.model.events import Terms, plus, signed, sum_of, total
from vtt.engine.model.offers import Row
from vtt.engine.model.view import Pip
from vtt.engine.text.phrases import plural
from vtt.rulesets.skirmish.content import Effect
from vtt.rulesets.skirmish.growth import points_left, ranks_left
from vtt.rulesets.skirmish.ledger import State, spending
from vtt.rulesets.skirmish.sheet import ATTRIBUTES, Sheet
from vtt.rulesets.skirmish.wording import SLOTS, summary

ATTRIBUTE_USES = {
    "atk": "Adds to melee and ranged attacks, but not to wands.",
    "def_": "Adds to Armor, and resists some debuffs.",
    "vit": "Each point gives 5 HP, 1 Recover and 1 Resilience.",
    "mec": "Adds to lockpicking, disarming and gadgets.",
    "mag": "Each point gives 3 MP. It is also the most MP that one spell can take.",
}


def rows(state: State, creature: Sheet) -> Iterator[Row]:
    yield from _status(creature)
    yield from _effects(creature)
    yield from _combat(state, creature)
    for key, label in ATTRIBUTES.items():
        value = signed(getattr(creature, key))
        private = key in ("def_", "vit")
        yield Row(label, value, ATTRIBUTE_USES[key], key.rstrip("_"), "Attributes", private)
    for slot, gear in zip(SLOTS, (*creature.hands, creature.held("armor")), strict=True):
        if gear:
            yield Row(slot, gear.name, summary(gear), section="Gear", private=not gear.weapon)
        elif creature.side == "party":
            yield Row(slot, "empty", section="Gear")
    if ammunition := sum(ammo.count for ammo in creature.carried("ammo")):
        yield Row("Ammo", str(ammunition), "Each shot spends one.", section="Gear")
    for talent in creature.talents:
        wait = creature.wait_for(talent)
        yield Row(talent.name, f"wait {wait}" if wait else f"rank {talent.rank}", summary(talent), "", "Talents", True)


def _effects(creature: Sheet) -> Iterator[Row]:
    for effect in creature.effects:
        left = (
            "curse"
            if effect.curse
            else f"{{{effect.magnitude}}}"
            if effect.magnitude
            else plural(effect.duration, "round")
        )
        yield Row(effect.name, left, summary(effect), section="Effects")
    if creature.vulnerable:
        yield Row("Vulnerable", "yes", "Attacks deal double, past Armor and cap.", "vulnerable", "Effects")


def _status(creature: Sheet) -> Iterator[Row]:
    source = "Set on its sheet." if creature.max_hp else f"10 + 5 × {creature.vit} VIT"
    yield Row("HP", f"{creature.hp} / {creature.full_hp}", source, "hp", private=True)
    if creature.full_mp:
        yield Row("MP", f"{creature.mp} / {creature.full_mp}", f"3 × {creature.mag} MAG", "mp")
    if creature.side == "party" or creature.morale:
        low = f" Now {plus(total(creature.low_morale))} to every roll." if creature.low_morale else ""
        yield Row("Morale", signed(creature.morale), f"One point can be spent each turn.{low}", "morale")
    if creature.side == "party":
        unspent = f"To spend: {points_left(creature)} attribute points and {ranks_left(creature)} talent ranks."
        yield Row("Level", str(creature.level), unspent, "level")
        yield Row("XP", f"{creature.xp} / {creature.level * 10}", "A foe gives its worth less this level.", "xp")
        yield Row("Money", f"${creature.money}", "Buys gear between maps.", "money")
    elif creature.worth:
        yield Row("Worth", f"{creature.worth} XP", "Each hero gains this, less their level.", "worth")


def _combat(state: State, creature: Sheet) -> Iterator[Row]:
    def row(label: str, value: str, terms: Terms, key: str = "", *, private: bool = False) -> Row:
        return Row(label, value, sum_of(terms), key, "Combat", private)

    hurried = spending(state, creature).hurried
    melee, ranged = (*creature.melee_attack, *creature.low_morale), (*creature.ranged_attack, *creature.low_morale)
    yield row("Melee", plus(total(melee)), melee)
    if creature.held("ranged"):
        yield row("Ranged", plus(total(ranged)), ranged)
    yield row("Armor", str(creature.armor), creature.armor_terms, private=True)
    yield row("MOVE", str(creature.speed(hurried=hurried)), creature.move_terms(hurried=hurried), "move")
    if creature.cap is not None:
        yield Row("Cap", str(creature.cap), "The most damage that its attacks deal.", "cap", "Combat")
    yield row("Recover", signed(total(creature.recover)), creature.recover, private=True)
    if creature.full_mp:
        yield row("Influx", signed(total(creature.influx)), creature.influx)
    yield row("Resilience", signed(total(creature.resilience)), creature.resilience, private=True)


def pips(state: State, creature: Sheet) -> Iterator[Pip]:
    if not creature.alive:
        return
    so_far = spending(state, creature)
    if creature.asleep:
        yield Pip("Asleep", "sleep")
    if creature.standing and so_far.moved != so_far.acted:
        yield Pip(*(("Can still act", "sword") if so_far.moved else ("Can still move", "shoe-print")), creature.side)
    if creature.vulnerable:
        yield Pip("Vulnerable", "shield-off", "bad")
    if so_far.fierce:
        yield Pip("Fierce Attack", "fire", "good")
    for effect in creature.effects:
        yield Pip(effect.label, _icon(effect), "good" if effect.helpful else "bad", helpless=effect.stuns)
    if creature.side == "party" and (creature.new_points or creature.new_ranks):
        yield Pip("A new level to spend", "star", "good")


def _icon(effect: Effect) -> str:
    if effect.curse:
        return "ghost"
    if effect.stuns:
        return "star-shooting"
    if effect.toxic:
        return "water"
    return "chevron-double-up" if effect.helpful else "chevron-double-down"


def report(state: State, creature: Sheet) -> dict[str, JsonValue]:
    plain = ("level", "xp", *ATTRIBUTES, "morale", "hp", "mp", "cap", "worth", "money", "armor", "vulnerable")
    return {
        **{key.rstrip("_"): getattr(creature, key) for key in plain},
        "max_hp": creature.full_hp,
        "max_mp": creature.full_mp,
        "move": creature.speed(hurried=spending(state, creature).hurried),
        **{
            key: total(getattr(creature, key))
            for key in ("melee_attack", "ranged_attack", "recover", "influx", "resilience")
        },
        "awake": not creature.asleep,
        "effects": {effect.name: effect.left for effect in creature.effects},
        "talents": {talent.name: talent.rank for talent in creature.talents},
        "cooldowns": dict(creature.cooldowns),
        "pack": counts(creature.pack),
        "equipped": [gear.name for gear in creature.equipped],
    }
