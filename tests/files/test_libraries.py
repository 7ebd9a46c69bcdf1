import pytest

from tests.table import table
from vtt import FileError
from vtt.files.checking import check
from vtt.files.folders import user_folder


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


def test_a_broken_library_names_itself_when_a_game_is_opened():
    path = library('item = [{ name = "Sword", bonus = "2" }]')
    with pytest.raises(FileError, match=r"item 1 \(Sword\), bonus: must be a whole number") as caught:
        table("skirmish", "A")
    assert caught.value.source == path


def test_a_library_of_a_ruleset_that_is_gone_stops_no_game_but_a_misspelt_one_is_named():
    library('item = [{ name = "Stool" }]', rules="brawl")
    assert table("skirmish", "A")["A"].at == (0, 0)
    library('item = [{ name = "Stool" }]', rules="skrimish")
    with pytest.raises(FileError, match="Did you mean “skirmish”"):
        table("skirmish", "A")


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
