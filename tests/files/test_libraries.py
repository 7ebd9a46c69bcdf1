import pytest

from tests.table import table
from vtt import FileError, open_game
from vtt.cli import main
from vtt.files.checking import check
from vtt.files.folders import user_folder
from vtt.rulesets import ruleset


def library(text, name="mine.toml", rules="skirmish"):
    path = user_folder() / "library" / name
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(f'\ufeffformat = 1\nrules = "{rules}"\n{text}'.replace("\n", "\r\n").encode())
    return path


def problems(text):
    with pytest.raises(FileError) as caught:
        check(library(text))
    return "\n".join(caught.value.problems)


def test_the_gms_files_add_amend_and_override_in_the_order_of_their_names():
    library('item = [{ name = "sword", bonus = 7 }, { name = "Меч", like = "SWORD", move = -3 }]', "a.toml")
    library('item = [{ name = "Buckler", kind = "Shield" }, { name = "Shard", like = "меч", bonus = 1 }]', "b.toml")
    library('item = [{ name = "Sword", nonsense = 1 }]', "c.toml", rules="aim")
    library("\0", ".#a.toml")
    game = table("skirmish", "A", A={"like": "Brenna", "pack": ["Меч", "Shard"]})
    assert [(item.name, item.bonus) for item in game["A"].equipped[:2]] == [("Sword", 7), ("Buckler", 0)]
    assert [(item.kind, item.bonus, item.move) for item in game["A"].pack] == [("melee", 7, -3), ("melee", 1, -3)]


@pytest.mark.parametrize("text", ["", "[[", 'format = 1\nrules = "skirmish"\nitem = [{ name = "Sword", bonus = "2" }]'])
def test_a_save_opens_with_a_warning_and_the_other_libraries_when_one_is_broken(text, tmp_path, capsys):
    open_game("crypt", save=tmp_path / "game.vtt").close()
    library("", "a.toml").write_text(text)
    library('item = [{ name = "Cleaver", like = "Sword" }]', "b.toml")
    (tmp_path / "orders").write_text("GM: give Brenna Cleaver")
    assert main(["run", str(tmp_path / "game.vtt"), str(tmp_path / "orders")]) == 0
    assert "a.toml is left out: " in capsys.readouterr().err


def test_a_map_that_needs_a_broken_library_names_it():
    library('item = [{ name = "Cleaver", kind = "melee", bonus = "2" }]')
    with pytest.raises(FileError, match=r"mine.toml is left out: item 1 \(Cleaver\), bonus: must be a whole number"):
        table("skirmish", "A", A={"like": "Brenna", "pack": ["Cleaver"]})


def test_check_warns_of_what_the_ruleset_says_has_no_effect(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(type(ruleset("skirmish")), "warnings", lambda _, entry: [f"price: {entry.price} is idle"])
    head, axe = 'format = 1\nrules = "skirmish"\n', '[[item]]\nname = "Axe"\nkind = "melee"\nprice = 77\n'
    (tmp_path / "lib.toml").write_text(head + axe)
    (tmp_path / "map.toml").write_text(f'{head}grid = "."\nlibraries = ["lib.toml"]\n{axe}at = [0, 0]')
    assert main(["check", str(tmp_path / "lib.toml"), str(tmp_path / "map.toml")]) == 0
    assert [line.split("warning: ")[1] for line in capsys.readouterr().err.splitlines()] == [
        f"{place}item 1 (Axe), price: 77 is idle" for place in ("", "libraries: lib.toml: ", "")
    ]


def test_two_characters_of_one_name_are_both_kept():
    for level, notices in ((9, 0), (9, 0), (4, 1)):
        game = table("skirmish", "A", A={"like": "Brenna", "level": level})
        game.play("GM: keep A")
        assert len(game.game.notices) == notices
    assert "kept as “A 2”" in game.game.notices[0]
    kept = game.game.library
    assert [kept.get(game.game.rules.creature, name).level for name in ("A", "A 2")] == [9, 4]
    game.play("GM: set A level 5", "GM: keep A")
    assert "“A 2”, kept earlier in this game, is brought up to date." in game.game.notices


def test_a_library_of_a_ruleset_that_is_gone_stops_no_game_but_a_misspelt_one_is_named():
    library('item = [{ name = "Stool" }]', rules="brawl")
    assert table("skirmish", "A")["A"].at == (0, 0)
    library('item = [{ name = "Stool" }]', rules="skrimish")
    assert "Did you mean “skirmish”" in table("skirmish", "A").game.notices[0]


def book(name, *spells):
    return f'[[item]]\nname = "{name}"\nkind = "spellbook"\nspells = {[*spells]}\n'


FAULTS = {
    "itme: is not a known key. Did you mean “item”?": "itme = []",
    "item: must be a list of tables": '[item]\nname = "x"',
    "item 2 (x): its name is used twice": 'item = [{ name = "X", kind = "ammo" }, { name = "x", kind = "ammo" }]',
    "“Nope” is not in the library, and has no `kind`": 'item = [{ name = "Nope" }]',
    "“X” is not in the library": 'item = [{ name = "X", like = "X" }]',
    "like: “Y” must stand above": 'item = [{ name = "X", like = "Y" }, { name = "Y", kind = "ammo" }]',
    "the library's creature Brenna, equipped": 'item = [{ name = "Sword", kind = "armor" }]',
    "picture “../x.png”": 'creature = [{ name = "X", picture = "../x.png" }]',
    "contains itself": book("X", "X", "X", "X"),
    "nested deeper than the limit of 8": book("0") + "".join(book(n + 1, str(n)) for n in range(500)),
    "more entries than the limit of 1,000": book("0") + "".join(book(n + 1, *[str(n)] * 40) for n in range(5)),
    "the limit of 10,000": "[[item]]\n" * 10_001,
    "neither a map's grid nor a library's entries": "",
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_is_named(message):
    assert message in problems(FAULTS[message])
