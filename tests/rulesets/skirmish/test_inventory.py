import pytest

from tests.rulesets.situations import sheet
from tests.rulesets.skirmish.kit import (
    ARROWS,
    BOW,
    MAIL,
    MAUL,
    NEXT_ROUND,
    SHIELD,
    SPARK,
    SWORD,
    TONIC,
    dummy,
    skirmish,
)
from vtt.files.errors import FileError


def book(name, *spells, slots=2):
    return {"name": name, "kind": "spellbook", "slots": slots, "spells": [*spells], "bonus": 2}


@pytest.mark.parametrize(
    ("held", "order", "after"),
    [
        ([SWORD], "Bow", ["Sword", "Bow"]),
        ([SWORD, SHIELD], "Maul", ["Maul", "Shield"]),
        ([SWORD, SHIELD], "Bow", ["Bow", "Shield"]),
        ([SWORD, SHIELD], "Bow, Sword", ["Bow", "Sword"]),
        ([SWORD, MAIL, SHIELD], "Bow, Maul", ["Bow", "Maul", "Mail"]),
    ],
)
def test_new_gear_takes_a_free_hand_or_the_place_of_its_like(held, order, after):
    game = skirmish("A", A={"equipped": held, "pack": [BOW, MAUL]})
    game.play(f"A: equip {order}")
    assert sheet(game, "A")["equipped"] == after
    assert len(game["A"].pack) + len(after) == len(held) + 2


def test_dropping_is_free_and_may_split_a_stack():
    game = skirmish("A..#", A={"pack": [ARROWS]})
    assert "not next to" in game.refuses("A: drop Arrow at 2,0")
    game.play("A: recover", "A: drop 2 Arrow at east", "A: drop 1 Arrow")
    assert (sheet(game, "A")["pack"], [(i.at, i.count) for i in game.state.items]) == (
        {"Arrow": 2},
        [((1, 0), 2), ((0, 0), 1)],
    )


def test_one_action_picks_up_equips_and_uses():
    floor = [item | {"at": [1, 0]} for item in (SWORD, TONIC, ARROWS)]
    game = skirmish("A.", A={"hp": 1, "pack": [ARROWS]}, item=floor)
    game.play("A: pick up Sword, Tonic, Arrow and equip Sword and use Tonic")
    assert (game["A"].hp, sheet(game, "A")["equipped"], sheet(game, "A")["pack"]) == (7, ["Sword"], {"Arrow": 10})


def test_an_item_on_the_floor_can_be_used_unless_it_takes_mp():
    floor = [TONIC | {"at": [1, 0]}, TONIC | {"name": "Elixir", "mp": 1, "at": [1, 0]}]
    game = skirmish("A.", A={"hp": 1, "mag": 1}, item=floor)
    assert "in the pack" in game.refuses("A: use Elixir")
    assert "takes MP" in game.refuses("A: pick up Elixir and use Elixir")
    game.play("A: use Tonic")
    assert (game["A"].hp, [item.name for item in game.state.items]) == (7, ["Elixir"])


def test_gear_must_be_equipped_to_be_used():
    assert "must be equipped" in skirmish("A", A={"mag": 1, "pack": ["Saint's Aegis"]}).refuses("A: use Saint's Aegis")


def test_armor_is_changed_for_no_action_until_a_foe_is_met():
    game = skirmish("A.+.G", A={"pack": [MAIL]}, G={"awake": True})
    game.play("start", "A: equip Mail", "A: unequip Mail", "A: equip Mail", "A: move E1", "A: open the door")
    assert game["A"].armor == 3
    assert "out of combat" in game.refuses("A: drop Mail")
    game.play("GM: lull G", "A: drop Mail")
    assert game["A"].armor == 0


def test_items_are_handed_over_only_between_maps():
    game = skirmish("AB", A={"pack": [MAIL, TONIC]})
    game.play("start")
    for order in ("wear Mail", "hand Tonic to B"):
        assert "between maps" in game.refuses(f"A: {order}")
    game.play("GM: end fight", "A: equip Mail", "A: hand Tonic to B")
    assert (game["A"].armor, sheet(game, "B")["pack"], game.state.round) == (3, {"Tonic": 1}, 0)


def test_a_spellbook_belongs_to_the_first_who_casts_from_it_whatever_they_are_called_later():
    game = skirmish("AB.G", A={"mag": 1, "pack": [book("Tome", SPARK)]}, B={"mag": 1}, G=dummy())
    game.play("A: cast Spark at G", *NEXT_ROUND, "GM: set A name Ada", "Ada: cast Spark at G", "Ada: drop Tome")
    game.play("B: pick up Tome", *NEXT_ROUND)
    assert "belongs to Ada" in game.refuses("B: cast Spark at G")


def test_a_spellbook_adds_to_influx_only_in_hand():
    game = skirmish(
        "AB", A={"mag": 2, "mp": 0, "equipped": [book("Tome")]}, B={"mag": 2, "mp": 0, "pack": [book("Tome")]}
    )
    game.play("A: focus", "B: focus")
    assert (game["A"].mp, game["B"].mp) == (3, 1)


def test_spells_go_from_scrolls_to_books_and_between_books_but_not_in_combat():
    game = skirmish("A.", A={"pack": [SPARK, "Mend", book("Tome", slots=1), book("Codex")]})
    game.play("A: scribe Spark into Tome")
    assert "full" in game.refuses("A: scribe Mend into Tome")
    game.play("A: scribe Spark into Codex", "start", "GM: add Giant Rat at 1,0")
    assert "out of combat" in game.refuses("A: scribe Mend into Tome")
    assert {item.name: [spell.name for spell in item.spells] for item in game["A"].pack} == {
        "Mend": [],
        "Tome": [],
        "Codex": ["Spark"],
    }


def test_impossible_sheets_are_reported_all_at_once():
    with pytest.raises(FileError) as caught:
        skirmish("ABC", A={"equipped": [SWORD, MAUL], "hp": 11}, B={"pack": ["Swrod"]}, C={"equipped": [TONIC]})
    for cause in ("gear of one type", "above the most", "Did you mean “Sword”", "not gear that goes in a slot"):
        assert cause in str(caught.value)
