from tests.rulesets.aim.zones import AXE, battle, effects, foe, hero
from tests.rulesets.situations import each
from vtt.engine.simulation.fight import Fight
from vtt.files.libraries import bundled
from vtt.files.opening import open_game
from vtt.render.tokens.emblems import exists
from vtt.rulesets.aim.rules import RULESET
from vtt.rulesets.aim.sheet import Gear, Reaction, Sheet, Status

LIBRARY = bundled(RULESET)


@each(LIBRARY.all(Gear))
def test_gear_does_what_it_says_by_mouse(entry):
    game = battle(hero(pack=[entry.name], mana=5, hp=1, max_hp=20), foe())
    preview = game.outlook().preview
    offer = preview.checked([offer for offer in preview.offers("Ann") if offer.label.endswith(entry.name)][-1])
    target = game[offer.aims[0]]
    game.play("dice 4 3", str(offer.order(target.name)))
    assert game[target.name].hp == target.hp - int(entry.damage) + int(entry.heal)
    assert game["Ann"].mana == 5 - entry.mana
    assert [*game[target.name].statuses] == [status for status in LIBRARY.all(Status) if status.name == entry.status]
    assert entry.description and exists(entry.icon)


@each(LIBRARY.all(Reaction))
def test_a_reaction_does_what_it_says(entry):
    game = battle(hero(pack=[AXE]), foe(reactions=[entry.name]))
    game.play("Ann: attack Orc", f"answer {entry.name}")
    assert (game["Ann"].hp, game["Orc"].hp) == (10 - entry.counter, 10 if entry.negate else 7 + entry.reduce)


@each(LIBRARY.all(Status))
def test_a_status_does_what_it_says_for_as_long_as_it_says(entry):
    game = battle(hero(mvmt=2, statuses=[entry.name]))
    rows = {row.label: row.value for row in game.outlook().rows("Ann")}
    assert (int(rows["MVMT"]), int(rows["Dodge"].replace("−", "-"))) == (2 + entry.mvmt, entry.rolls)
    for left in range(entry.turns, 0, -1):
        assert effects(game, "Ann") == {entry.name: left}
        game.play("end", "end")
    assert (effects(game, "Ann"), game["Ann"].hp) == ({}, 10 - entry.damage * entry.turns)
    assert exists(entry.icon)


@each(LIBRARY.all(Sheet))
def test_a_creature_can_beat_a_dummy(entry):
    game = battle({"like": entry.name, **hero()}, foe(at=(3, 3), hp=3))
    assert Fight(RULESET, LIBRARY, game.state, None, 1).fight(0).winner == "party"
    assert entry.color and entry.description and exists(entry.emblem)


def test_the_tavern_always_ends_and_the_party_mostly_wins():
    encounter = Fight(RULESET, LIBRARY, open_game("tavern").state, None, 1)
    winners = [encounter.fight(run).winner for run in range(20)]
    assert len(encounter.foes) == 6
    assert None not in winners
    assert winners.count("party") > 12
