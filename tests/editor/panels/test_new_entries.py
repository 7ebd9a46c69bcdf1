"""New creature and New item, and the GM's own library."""

import pytest

from tests.table import table
from tests.ui.driver import Hand, playing
from vtt.editor.model.field_types import field_type_of
from vtt.engine.model.schema import keys_of, validated
from vtt.files.libraries import bundled, stock_for
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.dialogs.library_lists import numbers_of, recruits_of

SKIRMISH = ruleset("skirmish")


def fill(hand, field, text):
    hand.click(field)
    hand.type(text)
    hand.key("enter")


def room(ed):
    ed.drag(ed.at((2, 2)), ed.at((9, 9)))


@pytest.mark.parametrize("rules", [*map(ruleset, ruleset_names())], ids=ruleset_names())
def test_every_short_form_starts_sound_and_names_real_keys(rules):
    for kind, forms in ((rules.creature, rules.creature_forms), (rules.item, rules.item_forms)):
        for form in forms:
            entry = validated(kind, {**kind.stand_in, **form.table, "name": "New"}, bundled(rules))
            assert [*rules.warnings(entry)] == []
            for path in " ".join(form.lines.values()).split():
                outer, _, key = path.rpartition(".")
                assert key in keys_of(field_type_of(keys_of(kind)[outer].annotation).table if outer else kind)
    assert all(numbers_of(rules, creature) for creature in recruits_of(rules, bundled(rules)).values())


def test_a_monster_made_on_one_map_is_found_on_the_next(app, ed):
    room(ed)
    ed.click("Creature")
    ed.click("New creature")
    ed.type("Bog Archer")
    ed.click("Shoots")
    fill(ed, "max_hp", "17")
    fill(ed, "equipped.bonus", "4")
    ed.click("Make it")
    ed.click(ed.at((4, 4)))
    assert ed.screen.context.draft.creatures[0]["like"] == "Bog Archer"
    other = table("skirmish", "A...")
    other.play("GM: add Bog Archer at 3,0")
    archer = other["Bog Archer"]
    assert (archer.hp, archer.held("ranged").bonus, archer.pack[0].count) == (17, 4, 20)
    assert numbers_of(SKIRMISH, archer).startswith("17 HP, melee +0, ranged +4")


def test_the_form_stays_open_until_it_has_a_name_of_its_own(ed):
    ed.click("Item")
    ed.click("New item")
    ed.click("Make it")
    assert ed.complaint == "Give the item a name."
    ed.type("Rope")
    ed.click("Make it")
    assert "already has “Rope”" in ed.complaint
    assert ed.window.dialogs


def test_tab_goes_on_to_the_next_field(ed):
    ed.click("Creature")
    ed.click("New creature")
    ed.type("Bog Troll")
    ed.key("tab")
    ed.type("2")
    ed.key("tab")
    ed.type("40")
    ed.click("Make it")
    troll = stock_for(SKIRMISH).library.get(SKIRMISH.creature, "Bog Troll")
    assert (troll.size, troll.hp) == (2, 40)


def test_what_is_not_kept_is_written_out_on_the_map_and_can_be_kept_later(ed):
    room(ed)
    ed.click("Item")
    ed.click("New item")
    ed.type("Elixir")
    ed.click("Heals")
    ed.click("Keep it in my library, for every map")
    ed.click("Make it")
    ed.click(ed.at((4, 4)))
    assert ed.screen.context.draft.items[0]["heal"] == "2d6"
    assert not stock_for(SKIRMISH).library.has(SKIRMISH.item, "Elixir")
    ed.click("Keep in my library")
    fill(ed, "heal", "3d6")
    ed.click("Keep in my library")
    ed.click("Replace it")
    assert stock_for(SKIRMISH).library.get(SKIRMISH.item, "Elixir").heal == "3d6"


@pytest.mark.parametrize("keeps", [True, False])
def test_a_creature_is_made_in_the_middle_of_a_game(app, keeps):
    game = table("percentile", "A....")
    gm = playing(app, game)
    gm.click("GM's view")
    gm.click("Add a creature")
    gm.click("New creature")
    gm.type("Mud Man")
    fill(gm, "attacks.damage", "2d4")
    if not keeps:
        gm.click("Keep it in my library, for every map")
    gm.click("Make it")
    gm.click(gm.at((4, 0)))
    assert game["Mud Man"].attacks[0].damage == "2d4"
    assert stock_for(game.game.rules).library.has(game.game.rules.creature, "Mud Man") == keeps


def test_a_foe_and_an_item_are_kept_from_play():
    charm = {"name": "Charm", "kind": "plain", "price": 9, "at": [1, 0]}
    game = table("skirmish", "A..G", G={"name": "Ghast", "max_hp": 30, "hp": 4}, item=[charm])
    game.play("start", "GM: mark Ghast as Prone", "GM: keep Ghast", "GM: keep item Charm")
    assert "an item on this map" in game.refuses("GM: keep item Crown")
    other = table("skirmish", "A#..")
    other.play("GM: add Ghast at 3,0", "GM: give A Charm")
    assert (other["Ghast"].hp, other["Ghast"].awake, other["Ghast"].markers) == (30, False, ())
    assert other["A"].pack[0].price == 9


def test_the_rounds_of_markers_are_typed_as_words(app):
    game = table("skirmish", "A..G")
    game.play("GM: mark G as On fire for 2 rounds")
    app.editing.edit_game(app, game.game)
    ed = Hand(app)
    ed.click(ed.at((3, 0)))
    ed.click("More")
    for _ in range(30):
        if "marker_rounds" in ed.labels:
            break
        ed.move((1100, 400))
        ed.wheel(-1)
    ed.wheel(-1)
    ed.click("marker_rounds")
    assert ed.window.entry.text == "On fire: 2"
    ed.type("On fire 5")
    ed.key("enter")
    assert game["G"].marker_rounds == (("On fire", 5),)


@pytest.mark.parametrize(("name", "emblem"), [("Bog rat", "rat"), ("Old innkeeper", "innkeeper"), ("Ratcatcher", None)])
def test_a_new_creature_gets_the_face_that_its_name_tells_of(ed, name, emblem):
    room(ed)
    ed.click("Creature")
    ed.click("New creature")
    ed.type(name)
    ed.click("Shoots")
    ed.click("Make it")
    made = next(c for c in recruits_of(SKIRMISH, ed.screen.context.document.library).values() if c.name == name)
    shooter = next(form for form in SKIRMISH.creature_forms if form.label == "Shoots")
    assert made.emblem == (emblem or shooter.icon)


def test_a_new_creature_is_asked_for_its_hp_once(app):
    hand = playing(app, table("freeform", "A.."))
    for label in ("Add a creature", "New creature", "More"):
        hand.click(label)
    assert ("max_hp" in hand.labels, "hidden" in hand.labels, "hp" in hand.labels) == (True, True, False)


def test_a_percentile_item_is_listed_by_what_it_does():
    rules = ruleset("percentile")
    potion = validated(rules.item, {"name": "Tonic", "kind": "potion", "heal": "2d6", "worth": 5}, bundled(rules))
    assert numbers_of(rules, potion) == "heals 2d6, 5 gold"
