from tests.rulesets.aim.zones import AXE, BOW, DART, FLASK, TONIC, ZAP, battle, foe, hero


def played(game, name="Ann"):
    """The log of a creature's turn, in which every roll is a match."""
    game.play("dice 3 3 3 3", f"{name}: auto")
    return game.log()


def test_it_steps_in_and_strikes():
    game = battle(hero(pack=[AXE]), foe(at=(1, 1)))
    assert "moves to 1,1.\nAnn attacks Orc" in played(game)


def test_it_picks_the_target_by_the_odds():
    game = battle(hero(pack=[BOW]), foe(at=(3, 3), athletics=4), foe("Imp", (3, 2)))
    assert "attacks Imp" in played(game)


def test_it_finishes_the_weak():
    game = battle(hero(pack=[BOW]), foe(at=(3, 3)), foe("Imp", (3, 2), hp=2))
    assert "attacks Imp" in played(game)


def test_an_archer_shoots_and_backs_away():
    game = battle(hero(at=(1, 1), pack=[BOW]), foe(at=(2, 2), pack=[AXE]))
    assert "with Bow" in played(game)
    assert min(game["Ann"].at) == 0


def test_it_attacks_and_throws_in_one_turn_with_its_best_skill():
    game = battle(hero(pack=[AXE, FLASK], stealth=1), foe())
    log = played(game)
    assert "with Axe" in log and "with Flask" in log and log.count("1 Stealth") == 2


def test_it_falls_back_on_a_blade_when_the_mana_is_gone():
    assert "with Axe" in played(battle(hero(pack=[ZAP | {"damage": 9}, AXE], mana=1), foe()))


def test_it_picks_up_something_to_throw_when_it_has_time():
    game = battle(hero(pack=[AXE]), foe(), item=[FLASK | {"at": [0, 0]}])
    assert "picks up Flask" in played(game)


def test_it_goes_to_raise_a_friend():
    game = battle(hero(pack=[AXE, TONIC]), hero("Bob", (1, 0), hp=0), foe(at=(3, 3)))
    assert "Bob gets up" in played(game)


def test_it_opens_doors_and_explores_until_it_finds_a_fight():
    game = battle(hero(pack=[AXE], fight=9), foe(at=(4, 2), hp=1), grid=".+... ####. #....")
    for _ in range(14):
        game.play("auto")
    assert game["Orc"].state == "down"


def test_a_foe_keeps_its_post_until_it_meets_the_party_and_then_gives_chase():
    game = battle(hero(at=(0, 2), mvmt=9), foe(at=(4, 0), pack=[AXE], fight=-9), grid="..... .#### .....")
    game.play("end", "auto")
    assert game["Orc"].at == (4, 0)
    game.play("Ann: move to 0,0", "Ann: move to 4,2")
    game.play(*["end", "auto"] * 4)
    assert game["Orc"].at == (0, 0), "where it last saw her"
    while not game.game.question and game.state.round < 40:
        game.play("end", "auto")
    assert "Orc attacks Ann" in game.log()


def test_threats_cover_a_move_and_then_the_weapons_reach():
    def threatened(*pack, **sheet):
        return sorted(
            x for x, _ in battle(hero(at=(5, 0)), foe(pack=[*pack], **sheet), grid="......").outlook().threatened
        )

    assert threatened(AXE) == [0, 1]
    assert threatened(AXE, DART, mvmt=2) == [0, 1, 2, 3]
    assert threatened(BOW) == [0, 1, 2, 3, 4, 5]
    assert threatened(ZAP) == []
