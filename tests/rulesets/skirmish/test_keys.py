"""Every key that a library may give either takes effect, or is warned of."""

import pytest

from tests.rulesets.skirmish.kit import ARROWS, NEXT_ROUND, SWORD, archer, dummy, fighter, skirmish
from tests.table import map_text
from vtt.engine.model.schema import validated
from vtt.files.content_warnings import map_warnings
from vtt.files.libraries import bundled
from vtt.files.maps.map_reader import read_draft
from vtt.rulesets.skirmish.content import Effect, Gear, Talent
from vtt.rulesets.skirmish.rules import RULESET
from vtt.rulesets.skirmish.sheet import Sheet

STUN = {"name": "Daze", "stuns": True, "duration": 1}


def talent(**keys):
    return {"name": "Trick", "ranks": 2, **keys}


def mage(**keys):
    return {"mag": 3, "pack": [{"name": "Hex", "kind": "scroll", "mp": 1, "range": 6, **keys}]}


def test_a_strike_adds_its_damage_past_armor_and_within_the_cap():
    smite = talent(strike="melee", damage="3", per_rank="2", rank=2)
    for cap, hp in ((20, 34), (4, 36)):
        game = skirmish("AG", A=fighter(talents=[smite], cap=cap), G=dummy(**{"def": 9}))
        game.play("dice 4", "A: talent Trick at G")
        assert game["G"].hp == hp


def test_ammunition_adds_its_damage():
    game = skirmish("A.G", A=archer(pack=[{**ARROWS, "damage": "1d4"}]), G=dummy())
    game.play("dice 5 3", "A: shoot G")
    assert game["G"].hp == 32


def test_a_ranged_strike_with_a_radius_rolls_against_each_enemy_for_one_arrow():
    game = skirmish("A..GH.I", A=archer(talents=[talent(strike="ranged", radius=1)]), G=dummy(), H=dummy(), I=dummy())
    game.play("dice 5 7", "A: talent Trick at G")
    assert ([game[name].hp for name in "GHI"], game["A"].pack[0].count) == ([35, 33, 40], 4)


def test_a_melee_strike_reaches_as_far_as_its_radius():
    game = skirmish("G.A..H", A=fighter(talents=[talent(strike="melee", radius=2)]), G=dummy(), H=dummy())
    game.play("dice 5", "A: talent Trick")
    assert (game["G"].hp, game["H"].hp) == (35, 40)


def test_a_passive_talent_drains_with_every_hit():
    game = skirmish("AG", A=fighter(hp=10, talents=[talent(drain=1, rank=2)]), G=dummy())
    game.play("dice 5", "A: attack G")
    assert game["A"].hp == 12


def test_extra_mp_lengthens_an_effect_that_has_no_magnitude():
    game = skirmish("A.G", A=mage(per_mp="1", inflicts="Chill"))
    game.play("A: cast Hex at G with 3 mp")
    assert game["G"].effects[0].duration == 4


def test_extra_mp_grows_the_mp_that_a_spell_restores():
    game = skirmish("AB", A=mage(per_mp="2", restores="1"), B={"mag": 3, "mp": 0})
    game.play("A: cast Hex at B with 3 mp")
    assert game["B"].mp == 5


@pytest.mark.parametrize(("name", "damages", "hp"), [("Fire", True, 7), ("Toxin", False, 10)])
def test_damage_over_time_goes_by_its_key(name, damages, hp):
    game = skirmish("A", A={"effects": [{"name": name, "magnitude": 15, "damages": damages}]})
    game.play("end")
    assert game["A"].hp == hp


@pytest.mark.parametrize(
    ("power", "effect", "bearer"), [({}, {}, "G"), ({"targets": "friends"}, {}, "B"), ({}, {"buff": True}, "B")]
)
def test_a_mixed_blessing_goes_to_whom_its_keys_say(power, effect, bearer):
    rage = {"name": "Rage", "melee": 2, "armor": -3, "duration": 2, **effect}
    game = skirmish("A..BG", A=mage(radius=1, inflicts=rage, **power))
    game.play("A: cast Hex at B")
    assert [creature.name for creature in game.state.creatures if creature.effects] == [bearer]


def test_a_plain_item_is_carried_and_does_nothing():
    game = skirmish("A", item=[{"name": "Rope", "at": [0, 0]}])
    game.play("A: pick up Rope", *NEXT_ROUND)
    assert "cannot be used" in game.refuses("A: use Rope")


def test_a_narrated_talent_is_offered_and_paid_for():
    game = skirmish("A....", A={"mag": 1, "talents": [talent(mp=2, range=3)]})
    assert "Trick" in [offer.label for offer in game.game.preview.offers("A")]
    assert "range of 3" in game.refuses("A: talent Trick at 4,0")
    game.play("A: talent Trick at 3,0")
    assert (game["A"].mp, "Trick" in game.log()) == (1, True)


def test_the_stunned_lose_a_turn_and_make_no_attack_of_opportunity():
    game = skirmish("AG.", A=dummy(), G=fighter(effects=[STUN]))
    game.play("dice 5", "A: attack G", "end")
    assert "stunned" in game.refuses("G: move E1")
    assert "stunned" in game.refuses("G: attack A")
    game.play("auto")
    assert (game["A"].hp, game["G"].effects) == (40, ())


def test_a_trap_can_leave_an_effect_and_fire_only_once():
    net = {"name": "Net", "at": [[1, 0]], "damage": "0", "inflicts": "Snare", "once": True}
    game = skirmish("A...", trap=[net])
    game.play("A: move E3")
    assert (game["A"].at, game.json["creatures"]["A"]["effects"]) == ((1, 0), {"Snare": 1})
    game.play(*NEXT_ROUND, "A: move W1", *NEXT_ROUND, "A: move E3")
    assert game["A"].at == (3, 0)


def test_a_bandage_needs_its_mec():
    game = skirmish("A", A={"pack": [{"name": "Bandages", "mec": 2}]})
    assert "needs 2 MEC" in game.refuses("A: bandage")


def test_a_strike_that_a_push_prevents_costs_no_mp():
    shover = fighter(equipped=[{**SWORD, "push": 2}])
    game = skirmish("..AG", A=dummy(mag=1, talents=[talent(strike="melee", mp=2, cooldown=3)]), G=shover)
    game.play("dice 2", "A: talent Trick at G")
    assert (game["A"].mp, game["A"].cooldowns, game["G"].hp) == (3, (), 40)
    assert "Action" in game.refuses("A: recover")


def test_a_shooter_pushed_out_of_sight_keeps_its_arrow():
    shover = fighter(equipped=[{**SWORD, "push": 2}])
    game = skirmish("..AG ##.# ##H#", A=archer(), G=shover, H=dummy())
    game.play("dice 2", "A: shoot H")
    assert (game["H"].hp, game["A"].pack[0].count) == (40, 5)


def test_a_shooter_is_not_struck_by_those_whom_it_is_pushed_next_to():
    game = skirmish("H..AG", A=archer(), G=fighter(equipped=[{**SWORD, "push": 2}]), H=fighter())
    game.play("dice 2 5", "A: shoot G")
    assert (game["A"].hp, game["G"].hp) == (38, 35)


@pytest.mark.parametrize(
    ("kind", "keys", "idle"),
    [
        (Gear, {"kind": "melee", "range": 3, "mp": 1, "pierce": 1}, ["range", "mp"]),
        (Gear, {"kind": "melee", "range": 3, "mp": 1, "damage": "2"}, []),
        (Gear, {"kind": "ranged", "range": 3, "radius": 1, "cooldown": 2}, ["radius", "cooldown"]),
        (Gear, {"kind": "shield", "pierce": 1, "slots": 2}, ["pierce", "slots"]),
        (Gear, {"kind": "ammo", "bonus": 1, "heal": "2", "damage": "2"}, ["heal", "bonus"]),
        (Gear, {"kind": "potion", "heal": "2", "per_mp": "1", "cap": 1, "armor": 1}, ["armor", "cap", "per_mp"]),
        (Gear, {"kind": "scroll", "push": 1, "per_mp": "1"}, ["per_mp"]),
        (Gear, {"kind": "poison", "damage": "3"}, ["damage", "inflicts"]),
        (Gear, {"kind": "plain", "move": -1, "heal": "3"}, ["move", "heal"]),
        (Talent, {"strike": "melee", "heal": "2", "range": 3, "per_rank": "1"}, ["range", "heal", "per_rank"]),
        (Talent, {"heal": "2", "bonus": 1, "per_rank": "1"}, ["bonus", "per_rank"]),
        (Talent, {"cooldown": 2, "pierce": 1}, ["pierce"]),
        (Talent, {"melee": 1, "radius": 1}, ["radius"]),
        (Effect, {"damages": True, "duration": 2, "curse": True}, ["magnitude", "duration"]),
        (Sheet, {"side": "foes", "at": [0, 0], "post": [1, 1]}, ["post"]),
    ],
)
def test_a_key_that_no_rule_reads_is_warned_of(kind, keys, idle):
    entry = validated(kind, {"name": "Thing", **keys})
    assert sorted(warning.partition(":")[0] for warning in RULESET.warnings(entry)) == sorted(idle)


def test_the_bundled_library_gives_no_key_in_vain():
    library = skirmish("A").game.library
    entries = [entry for kind in library.kinds.values() for entry in library.all(kind)]
    assert [(entry.name, warning) for entry in entries for warning in RULESET.warnings(entry)] == []


def test_a_warning_finds_the_key_inside_a_creature():
    game = skirmish("A", A=fighter(equipped=[{**SWORD, "range": 3}]))
    assert [*RULESET.warnings(game["A"])] == ["equipped (Sword), range: has no effect on this melee item"]


@pytest.mark.parametrize(
    ("rules", "effect", "count"), [("skirmish", "Toxin", 0), ("skirmish", "Toxn", 1), ("clog", "Toxin", 1)]
)
def test_a_trap_whose_effect_is_unknown_is_warned_of(rules, effect, count, tmp_path):
    path = tmp_path / "map.toml"
    path.write_text(map_text(rules, "A.", trap=[{"name": "Gas", "at": [[1, 0]], "inflicts": effect}]), "utf-8")
    draft = read_draft(path)
    assert sum("inflicts" in problem.text for problem in map_warnings(draft, bundled(draft.rules))) == count
