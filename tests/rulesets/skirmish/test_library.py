"""Every entry of the bundled library is put to use, and must do what its keys say."""

import pytest

from tests.rulesets.situations import each, sheet
from tests.rulesets.skirmish.kit import ARROWS, BOW, NEXT_ROUND, SWORD, archer, dummy, skirmish, toxin
from vtt.engine.model.dice import parse
from vtt.engine.orders.words import spelled
from vtt.files.libraries import bundled
from vtt.rulesets.skirmish.content import Effect, Gear, Talent
from vtt.rulesets.skirmish.growth import unmet
from vtt.rulesets.skirmish.rules import RULESET
from vtt.rulesets.skirmish.sheet import ATTRIBUTES, Sheet

LIBRARY = bundled(RULESET)
GEAR, TALENTS = LIBRARY.all(Gear), LIBRARY.all(Talent)
REPORTED = {"move": "move", "melee": "melee_attack", "ranged": "ranged_attack", "armor": "armor"}
REPORTED |= {stat: stat for stat in ("recover", "influx", "resilience")}
AILMENTS = [toxin(4), {"name": "Hex", "curse": True}]


def of_kind(*kinds):
    return each(gear for gear in GEAR if gear.kind in kinds)


def adept(**keys):
    return {"max_hp": 90, "hp": 10, "mag": 5, "mp": 8, "mec": 2, **keys}


def test_it_has_enough_of_everything():
    heroes = [creature for creature in LIBRARY.all(Sheet) if creature.side == "party"]
    assert {gear.tier for gear in GEAR if gear.type} == {1, 2, 3}
    assert sum(gear.type is not None for gear in GEAR) >= 25
    assert sum(gear.kind == "scroll" for gear in GEAR) >= 10
    assert sum(gear.kind in ("potion", "poison", "gadget") for gear in GEAR) >= 10
    assert (len(TALENTS) >= 12, len(heroes), len(LIBRARY.all(Sheet)) - len(heroes) >= 15) == (True, 6, True)


@of_kind("melee", "spear", "great", "ranged", "wand")
def test_a_weapon_hits_as_hard_as_it_says(entry):
    far = entry.type == "ranged"
    gap = entry.range - 1 if far else int(entry.kind == "spear")
    drawing = ["." * 15, f"A{'.' * gap}G.", "." * 15]
    game = skirmish(drawing, A=adept(equipped=[entry.name], pack=[ARROWS]), G=dummy(**{"def": 4}))
    game.play("dice 8 9", f"A: {'shoot' if far else 'sweep' if entry.kind == 'great' else 'attack'} G")
    assert 40 - game["G"].hp == 8 + entry.bonus - max(4 - entry.pierce * entry.tier, 0)
    assert (game["A"].hp, game["A"].mp) == (10 + entry.drain * entry.tier, 8 - entry.mp)
    assert game["G"].at == (gap + 1 + entry.push, 1)
    assert [effect.name for effect in game["G"].effects] == ([entry.inflicts.name] if entry.inflicts else [])
    assert sheet(game, "A")["move"] == 10 + entry.move


@of_kind("shield", "armor", "spellbook")
def test_worn_gear_adds_its_bonus(entry):
    numbers = sheet(skirmish("A", A={"equipped": [entry.name]}), "A")
    assert (numbers["influx"] - 1 if entry.kind == "spellbook" else numbers["armor"]) == entry.bonus > 0
    assert numbers["move"] == 10 + entry.move


@each(
    entry
    for entry in (*GEAR, *TALENTS)
    if entry.active and getattr(entry, "kind", "") != "poison" and not getattr(entry, "strike", None)
)
def test_a_power_does_what_it_says(entry):
    is_talent = isinstance(entry, Talent)
    key = "talents" if is_talent else "equipped" if entry.type else "pack"
    trap = [{"name": "Pit", "at": [[3, 1]]}]
    game = skirmish("AG.... ......", A=adept(effects=AILMENTS, **{key: [entry.name]}), G=dummy(), trap=trap)
    verb, target = "talent" if is_talent else "cast" if entry.kind == "scroll" else "use", "G" if entry.harmful else "A"
    game.play(f"A: {verb} {spelled(entry.name)} on {target}")
    mec = 2 * (not is_talent and entry.kind == "gadget")

    def amount(dice):
        return dice and sum(game.game.rolled) + parse(dice).bonus + mec

    assert 40 - game["G"].hp == (amount(entry.damage) or 0)
    assert game["A"].hp - 10 == (amount(entry.heal) or min(entry.drain, 40 - game["G"].hp))
    assert game["A"].mp == 8 - entry.mp + (amount(entry.restores) or 0)
    assert game["G"].at == (1 + entry.push, 0)
    assert game.json["traps"]["Pit"]["found"] == bool(entry.reveals)
    assert sheet(game, "A")["cooldowns"].get(entry.name, 0) == entry.cooldown
    assert not entry.inflicts or entry.inflicts.name in sheet(game, target)["effects"]
    left = set(sheet(game, "A")["effects"]) & {"Toxin", "Hex"}
    assert left == ({"Toxin", "Hex"} if not entry.cures else {"Toxin"} if "curses" in entry.cures else {"Hex"})
    assert is_talent or bool(game["A"].pack or game["A"].equipped) == (entry.kind != "potion")


@of_kind("ammo", "poison")
def test_ammunition_and_poison_go_with_a_shot(entry):
    game = skirmish("A..G", A=archer(pack=[entry.name, ARROWS | {"name": "Spare"}]), G=dummy())
    game.play(*([f"A: use {entry.name}", *NEXT_ROUND] if entry.kind == "poison" else []), "dice 5", "A: shoot G")
    assert sheet(game, "G")["effects"] == ({"Toxin": entry.inflicts.magnitude} if entry.inflicts else {})
    assert sheet(game, "A")["pack"].get(entry.name, 0) == entry.count - 1


@of_kind("bandage", "incense")
def test_a_supply_adds_to_a_lengthy_recovery(entry):
    game = skirmish("A", A=adept(pack=[entry.name]))
    game.play(f"A: use {entry.name}")
    assert (game["A"].hp - 10 if entry.kind == "bandage" else game["A"].mp - 8) == 1 + entry.bonus


@of_kind("lockpick", "disarm-kit", "pick")
def test_a_tool_adds_to_its_roll(entry):
    trap = [{"name": "Pit", "at": [[1, 0]], "found": True}]
    game = skirmish(
        "%A+", A={"pack": [entry.name], "talents": ["Burglar"]}, door=[{"at": [2, 0], "lock": 5}], trap=trap
    )
    game.play(
        "dice 4",
        {"lockpick": "A: lockpick east", "disarm-kit": "A: disarm Pit", "pick": "A: demolish west"}[entry.kind],
    )
    assert f"4 + {entry.bonus} {entry.name} + 2 Burglar" in game.log()


@each(entry for entry in (*GEAR, *TALENTS) if entry.search)
def test_a_keen_eye_searches_farther(entry):
    holder = {"talents" if isinstance(entry, Talent) else "equipped": [entry.name]}
    game = skirmish("A..", A=holder, trap=[{"name": "Pit", "at": [[2, 0]]}])
    game.play("A: search")
    assert game.json["traps"]["Pit"]["found"]


@each(entry for entry in (*TALENTS, *LIBRARY.all(Effect)) if any(getattr(entry, stat) for stat in REPORTED))
def test_a_passive_talent_or_an_effect_changes_the_sheet(entry):
    ranks = getattr(entry, "ranks", 1)
    holder = (
        {"talents": [{"name": entry.name, "rank": ranks}]} if isinstance(entry, Talent) else {"effects": [entry.name]}
    )
    game = skirmish("AB", A={"def": 5, "move": 30, **holder}, B={"def": 5, "move": 30})
    changes = {stat: sheet(game, "A")[key] - sheet(game, "B")[key] for stat, key in REPORTED.items()}
    assert changes == {stat: getattr(entry, stat) * ranks for stat in REPORTED}


@pytest.mark.parametrize(("effect", "hp"), [("Toxin", 9), ("Renewal", 13)])
def test_an_effect_works_at_the_end_of_the_turn(effect, hp):
    game = skirmish("A", A=adept(effects=[effect]))
    game.play("end")
    assert game["A"].hp == hp


@each(talent for talent in TALENTS if talent.strike)
def test_a_striking_talent_adds_to_the_roll(entry):
    game = skirmish("HAG", A=archer(equipped=[SWORD, BOW], talents=[entry.name]), G=dummy(**{"def": 2}), H=dummy())
    game.play("dice 6 6", f"A: talent {entry.name}{'' if entry.radius else ' at G'}")
    assert (40 - game["G"].hp, game["H"].hp < 40) == (6 + entry.bonus - 2 + entry.pierce, bool(entry.radius))


def test_each_rank_of_rote_learning_gives_a_spell():
    game = skirmish("A", A=adept(talents=[{"name": "Rote Learning", "rank": 2}]))
    game.refuses("A: cast Stoneskin")
    game.play("dice 1", "A: cast Mend")
    assert game["A"].hp == 14


@each(LIBRARY.all(Sheet))
def test_a_creature_has_a_face_and_fights(entry):
    assert entry.emblem and entry.color and entry.description
    game = skirmish("....... A...G.. ....... .......", A=dummy(max_hp=500), G={"like": entry.name})
    game.play(*("end", "auto") * 3)
    assert game["A"].hp < 500


@each(creature for creature in LIBRARY.all(Sheet) if creature.side == "party")
def test_a_ready_made_hero_keeps_to_the_limits(entry):
    assert sum(getattr(entry, key) for key in ATTRIBUTES) == sum(talent.rank for talent in entry.talents) == entry.level
    assert [lack for talent in entry.talents for lack in unmet(entry, talent)] == []
