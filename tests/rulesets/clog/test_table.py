"""What the window is given: the Combat Log, marks and offers, and none of the foes' secrets."""

import pytest

from tests.rulesets.clog.field import BOW, close, field, team
from tests.rulesets.situations import assert_twins
from vtt.engine.model.view import Arrow, Audience, Shade


@pytest.mark.parametrize("order", ["move W2", "brace", "charge A", "shoot A", 'task "dig" 2', 'free "hiss"'])
def test_the_foes_orders_are_sealed(order):
    quiet, busy = (field("A....G", G=team(missile=BOW)) for _ in range(2))
    quiet.play("start")
    busy.play(f"G: {order}")
    assert_twins(quiet, busy)


def test_an_unseen_foe_raises_no_banner_and_gets_no_row():
    empty, manned = field("A..#...."), field("A..#G...", G=team(missile=BOW))
    manned.play("GM: morale G", "G: sprint E2 and aim")
    assert_twins(empty, manned, "A: brace", "end", "end")


def test_a_hidden_team_has_no_zone_and_does_not_give_itself_away():
    empty, manned = field("A.... ....."), field("A.... ..G..", G=team(hidden=True))
    assert_twins(empty, manned, "A: move E4", "auto")


def test_a_foes_spells_scores_and_hidden_numbers_are_secret():
    plain = field("A....G", G=team())
    odd = field("A....G", G=team(9, 2, 5, armor=2, morale=2, spells=["Sleep"], pack=["Potion"], unit="Guard"))
    assert_twins(plain, odd, "GM: numbers hidden")


def test_the_opponent_does_not_read_the_partys_orders():
    def plan(order):
        game = field("AGB")
        game.play(order, "G: auto")
        return game.state.ledger.line("G")

    assert plan("A: brace") == plan("B: brace") == plan("A: move E1")


def test_the_combat_log_is_the_sheet_of_the_source():
    game = field("A.......G")
    close(game, "A: move E2", "G: move W1 and attack A", dice="4")
    close(game, "A: brace", "G: hold", dice="3")
    game.play("A: sprint E1", "G: hold")
    (log,) = game.outlook().panels(None)
    assert [[cell.text for cell in row[:4]] for row in log.rows] == [
        ["Unit", "Round 1", "Round 2", "Round 3"],
        ["Initiative won", "Monster", "", ""],
        ["A", "→ E2", "B", "⇒ E1"],
        ["G", "→ W1, A A", "_", "?"],
        ["Initiative lost", "", "Monster", ""],
    ]
    assert "| A | ~~→ E2~~ | ~~B~~ | ⇒ E1 |\n| G | → W1, A A | ~~_~~ | ? |" in log.export


def test_orders_are_arrows_and_zones_are_shaded():
    game = field("A....G", A={"missile": BOW}, G=team())
    game.play("A: move E1 and shoot G")
    assert game.outlook().view.marks == (
        Shade(frozenset({(4, 0), (5, 0)}), "foes"),
        Arrow(((0, 0), (1, 0)), "party", order_of="A"),
        Arrow(((1, 0), (5, 0)), "party", dashed=True, order_of="A"),
    )


def test_each_phase_in_which_something_is_seen_has_a_banner():
    game = field("A.G.B", B={"missile": BOW})
    close(game, "A: move E1", "B: shoot G", "G: hold", dice="1 19 19 19")
    banners = [told.players.text for told in game.game.history.head.told if told.gm.kind == "announced"]
    assert banners == ["The party wins the initiative", "Movement", "Ranged attacks", "Melee: the rest"]


def test_every_button_of_the_gms_panel_works():
    game = field("A..G", A={"missile": BOW})
    game.play("A: shoot G")
    offers = [o for row in game.outlook(Audience.GM).panels("A")[1].rows for cell in row for o in cell.offers]
    for offer in offers:
        game.game.give(offer.saying("smoke") if offer.asks else offer.order())
    options, shot = game.state.ledger.options, game.state.ledger.line("A").command
    assert (options.pause, options.initiative_tn, len(options.modifiers)) == (True, 6, 6)
    assert (shot.tn, shot.cover, game["A"].wavering, game["A"].surprise) == (20, 4, True, True)


def test_teams_are_formed_split_and_spread_from_offers():
    game = field("ABC.D..G ........", D=team(*[6] * 6))
    preview = game.outlook().preview
    labels = {offer.label for name in "AD" for offer in map(preview.checked, preview.offers(name)) if not offer.refusal}
    assert {"Form with B, C", "Split off 3", "Spread 2 south"} <= labels


def log_rows(game):
    (panel,) = [panel for panel in game.outlook().panels(None) if panel.title == "Combat Log"]
    return {row[0].text: row for row in panel.rows}


@pytest.mark.parametrize(
    ("order", "meaning"),
    [
        ("move E2,S1 and shoot G", "Move 2 east, 1 south, and shoot at G."),
        ("split 3 as Rear", "Split off 3 of its members as Rear."),
        ('task "dig {in}" 3', "Work on “dig {in}” (round 1 of 3)."),
        ("attack G tn 12", "Attack G in melee (hits on 12 or less)."),
    ],
)
def test_a_cell_says_in_plain_words_what_its_symbols_mean(order, meaning):
    game = field("A......G ........", A=team(*[6] * 6, missile=BOW))
    game.play(f"A: {order}")
    assert log_rows(game)["A"][1].hint == meaning
    assert f"Order for A: {meaning}" in game.log()
    game.play("G: hold", "end")
    assert log_rows(game)["A"][1].hint.startswith(meaning)
    assert "RA Ranged Attack" in " ".join(log_rows(game)["Unit"][0].hint.split())


def test_a_team_that_joins_another_keeps_its_row():
    game = field("AB.....G", A=team(), B=team())
    close(game, "A: hold", "B: form B from A, B", "G: hold", dice="1")
    assert [*log_rows(game)][2:5] == ["A", "B", "G"]
    assert log_rows(game)["A"][1].text == "_"
    assert "A and B join into one team of 6, called B." in game.log()


def test_an_order_that_comes_to_nothing_says_why_but_a_foes_only_to_the_gm():
    game = field("A......G")
    close(game, "A: hold and attack G", "G: hold and attack A", dice="1")
    seen = game.log(Audience.PLAYERS)
    assert "order for A comes to nothing: G is 7 squares away" in seen
    assert "order for G" in game.log()
    assert "order for G" not in seen


def test_the_order_of_one_who_falls_first_comes_to_nothing():
    game = field("AG", A={"hp": 1})
    close(game, "A: attack G", "G: attack A", dice="6 3")
    assert "The order for A comes to nothing: it is down." in game.log()


def test_the_export_holds_a_long_fight_from_its_first_round():
    game = field("A......G")
    for _ in range(25):
        game.play("A: brace", "G: brace", "end")
    assert "| Round 1 | Round 2 |" in game.outlook().panels(None)[0].export


def test_names_stay_text_in_the_export():
    game = field("A#G", name="# <b>Ford</b>", A={"name": "*Ann* [x](y)|`_z_`"})
    [log, _] = game.outlook(Audience.GM).panels(None)
    assert r"# Combat Log: \# \<b\>Ford\</b\>" in log.export
    assert r"| \*Ann\* \[x\](y)\|\`\_z\_\` |" in log.export


def test_a_spell_is_a_badge_on_its_caster_and_no_label_over_its_targets_neighbours():
    game = field("A...G", A={"spells": ["Sleep"]})
    game.play("A: cast Sleep on G")
    view = game.outlook(Audience.PLAYERS).view
    assert [pip.label for pip in view.tokens[0].pips] == ["Sleep"]
    assert [mark.label for mark in view.marks if isinstance(mark, Arrow)] == [""]
