"""Stat blocks of our own making, in the shapes that the real list has."""

import json

import pytest

from vtt.cli import main
from vtt.files.errors import FileError
from vtt.files.folders import ASSETS
from vtt.files.importers.monsters import emblem_for, holds_monsters, import_monsters
from vtt.files.importers.stat_blocks import StatBlock
from vtt.files.libraries import stock_for
from vtt.files.reading import read_toml
from vtt.render.tokens.emblems import exists
from vtt.rulesets import ruleset
from vtt.rulesets.freeform.sheet import Area, Attack, Sheet


def save(ability, dc, success="half"):
    return {"dc_type": {"name": ability}, "dc_value": dc, "success_type": success}


def dice(*parts):
    return [{"damage_dice": part} if isinstance(part, str) else part for part in parts]


def use(name, count=1):
    return {"action_name": name, "count": count}


def choice(*options):
    return {"choose": 1, "from": {"options": [*options]}}


def block(name="Bog Wyrm", **keys):
    return {"name": name, "hit_points": 40, "armor_class": [{"value": 15}, {"value": 18}], **keys}


BITE = {"name": "Bite", "desc": "+5, reach 10 ft.", "attack_bonus": 5, "damage": dice("1d8 + 3")}


@pytest.fixture
def source(tmp_path):
    def source(document, encoding="utf-8"):
        path = tmp_path / "monsters.json"
        path.write_text(json.dumps(document, indent=1), encoding, newline="\r\n")
        return path

    return source


@pytest.fixture
def sheet(source):
    def sheet(**keys):
        import_monsters(source(block(**keys))).keep("monsters")
        return stock_for(ruleset("freeform")).library.get(Sheet, "Bog Wyrm")

    return sheet


def test_the_numbers_of_a_sheet(sheet):
    trained = [{"value": 7, "proficiency": {"name": name}} for name in ("Saving Throw: CON", "Skill: Stealth")]
    speed = {"walk": "0 ft.", "fly": "50 ft.", "hover": True}
    wyrm = sheet(size="Huge", dexterity=7, speed=speed, senses={"darkvision": "60 ft."}, proficiencies=trained)
    assert (wyrm.hp, wyrm.ac, wyrm.size, wyrm.speed, wyrm.initiative, wyrm.darkvision) == (40, 15, 3, 50, -2, 12)
    assert (wyrm.saves["con"], wyrm.saves["dex"], wyrm.rolls) == (7, -2, {"Stealth": "1d20+7"})


SAVING = {"save": "dex", "dc": 12, "half": True, "damage": "4d6"}
BLAST = {"dc": save("DEX", 12), "damage": dice("4d6")}


@pytest.mark.parametrize(
    ("desc", "keys", "expected"),
    [
        (
            "reach 5 ft. or range 20/60 ft.",
            {"attack_bonus": 3, "damage": dice("1")},
            {"bonus": 3, "damage": "1", "range": 20},
        ),
        ("reach 0 ft.", {"attack_bonus": 0, "dc": save("STR", 9)}, {}),
        (
            "",
            {"attack_bonus": 0, "damage": dice(choice(*dice("1d6", "1d8")), "2d4", {"damage_dice": "9", **BLAST})},
            {"damage": "1d6+2d4"},
        ),
        ("A 30-foot cone.", BLAST | {"usage": {"min_value": 5}}, {"area": Area(shape="cone", size=30), "recharge": 5}),
        ("In a 60-foot-long, 5-footwide Line.", BLAST, {"area": Area(shape="line", size=60)}),
        ("A line of sparks that is 20 ft. long.", BLAST, {"area": Area(shape="line", size=20)}),
        ("A point within 90 feet. Each creature within 10 feet of it.", BLAST, {"area": Area(size=10), "range": 90}),
        ("One creature within 30 feet.", BLAST, {"range": 30}),
    ],
)
def test_an_action_is_read_from_its_keys_and_its_words(sheet, desc, keys, expected):
    saving = {} if "attack_bonus" in keys else SAVING
    assert sheet(actions=[{"name": "Hit.", "desc": desc, **keys}]).attacks == (Attack(name="Hit", **saving | expected),)


def test_each_harmful_breath_of_several_has_its_own_shape(sheet):
    desc = "Doze Breath. A 15-foot cone. Tar Breath. A 40-foot line."
    breaths = choice({"name": "Doze Breath", "dc": save("CON", 9)}, {"name": "Tar Breath", **BLAST})
    (tar,) = sheet(actions=[{"name": "Breaths", "desc": desc, "options": breaths}]).attacks
    assert (tar.name, tar.area) == ("Tar Breath", Area(shape="line", size=40))


@pytest.mark.parametrize(
    ("keys", "bites"),
    [
        ({"actions": [use("Glare"), use("Bites", "2")]}, 2),
        ({"actions": [use("Bite", "One for each head")]}, 1),
        ({"actions": [use("Bite")], "action_options": choice(use("Glare"), {"items": [use("Bite", 2)]})}, 3),
    ],
)
def test_a_multiattack_is_a_routine_of_what_can_be_played(sheet, keys, bites):
    assert sheet(actions=[{"name": "Multiattack", **keys}, BITE]).routine == ("Bite",) * bites


def test_what_is_not_played_is_readable_and_is_reported(sheet, source):
    keys = {"damage_resistances": ["cold"], "legendary_actions": [{"name": "Lurch", "desc": 'It "lurches".'}]}
    assert sheet(**keys).notes.splitlines()[1:] == ["Resists cold.", 'Legendary: Lurch. It "lurches".']
    assert "resistances or immunities (1), legendary actions (1)" in import_monsters(source(block(**keys))).left_out[0]


def test_a_broken_entry_is_named_and_skipped(source):
    broken = [
        block("Husk", hit_points="many"),
        7,
        block("bog wyrm"),
        block("Fizz", actions=[BITE | {"damage": dice("d")}]),
    ]
    found = import_monsters(source([block(), *broken, block("Half \ud800")]))
    assert found.count == 1
    assert [line.partition(" is skipped")[0] for line in found.left_out] == [
        "Entry 2 (Husk)", "Entry 3", "Entry 4 (bog wyrm)", "Entry 5 (Fizz)", "Entry 6 (Half ?)",
    ]  # fmt: skip
    with pytest.raises(FileError, match=r"Entry 1 \(Husk\) is skipped: hit_points"):
        import_monsters(source(broken[0]))


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_a_file_saved_on_windows_gives_the_same_library(source, encoding):
    clean = import_monsters(source([block()]))
    assert holds_monsters(source([block()], encoding))
    assert import_monsters(source([block()], encoding)) == clean


def test_the_command_writes_a_library_and_overwrites_no_other(source, tmp_path, capsys):
    output = tmp_path / "library.toml"
    arguments = ["import", str(source([block()])), "-o", str(output)]
    assert (main(arguments), main(arguments), main(["check", str(output)])) == (0, 0, 0)
    before = output.read_bytes()
    source([block("Another")])
    assert main(arguments) != 0
    assert "already exists" in capsys.readouterr().err
    assert output.read_bytes() == before


def test_an_emblem_goes_by_the_name_and_then_by_the_type():
    assert emblem_for("Swarm of Rats", "swarm of Tiny beasts") == emblem_for("Giant Rat", "beast")
    assert emblem_for("Giant Rat", "beast") != emblem_for("Snuffler", "beast") != emblem_for("Snuffler", "undead")
    assert [name for name in read_toml(ASSETS / "emblem_words.toml") if not exists(name)] == []


@pytest.mark.parametrize(
    ("name", "desc", "kind", "look"),
    [
        ("Bite", "reach 10 ft.", "Piercing", "bite"),
        ("Tail", "reach 20 ft.", "Bludgeoning", "bash"),
        ("Glaive", "reach 10 ft.", "Slashing", "slash"),
        ("Longbow", "range 150/600 ft.", "Piercing", "arrow"),
        ("Rock", "range 60/240 ft.", "Bludgeoning", "thrown"),
        ("Touch", "reach 5 ft.", "Cold", "frost"),
        ("Ray", "range 60 ft.", "Necrotic", "magic"),
        ("Glare", "range 60 ft.", "Whimsy", None),
    ],
)
def test_an_attack_is_shown_by_its_damage_type_and_reach(name, desc, kind, look):
    damage = [{"damage_dice": "1d6", "damage_type": {"name": kind}}]
    stats = StatBlock.model_validate(block(actions=[BITE | {"name": name, "desc": desc, "damage": damage}]))
    assert stats.table()["attacks"][0].get("shown_as") == look
