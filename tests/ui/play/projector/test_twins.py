"""Two games that differ only in a secret get the same input, and must show the players the same in every frame.

Every registered ruleset joins in: the creatures are its library's, and the input is made from its own offers.
"""

from zlib import crc32

import pytest

from tests.table import Table, map_text, table
from tests.ui.driver import Hand, listen, new_app
from vtt import open_game
from vtt.engine.model.view import Audience
from vtt.engine.orders.dispatch import START
from vtt.files.libraries import bundled
from vtt.render.still import still
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.launch import play

PLAIN = [
    "############",
    "#A....#....#",
    "#.B...+....#",
    "#...G.#....#",
    "#.....######",
    "############",
]
SHORTCUT = [*PLAIN[:1], "#A....#.#~.#", "#.B...+.#T.#", "#...G.###..#", *PLAIN[4:]]
SEALED_ROOM = [PLAIN[0], *(f"{row[:8]}#{row[9:]}" for row in PLAIN[1:4]), *PLAIN[4:]]
SECRET_DOOR = [*PLAIN[:3], "#...G.+....#", *PLAIN[4:]]


def cast(rules):
    recruits = [*ruleset(rules).recruits(bundled(ruleset(rules))).values()]
    return [dict(next(entry for entry in recruits if entry["side"] == side)) for side in ("party", "foes")]


def secrets(foe):
    """Each changes the map, and has what the GM then does behind the scenes."""
    lurker = {**foe, "name": "Lurker"}
    return {
        "an unseen room, a note, a trap and a secret door": (
            {
                "drawing": SECRET_DOOR,
                "door": [{"at": [6, 3], "secret": True}],
                "trap": [{"name": "Pit", "at": [[5, 4]]}],
                "note": [{"at": [2, 1], "title": "Clue", "aloud": "Not yet.", "text": "The butler did it."}],
                "wall": [{"points": [[9, 1], [9, 3]]}],
                "ground": "\n          gg\n          nH",
                "prop": [{"kind": "tree", "at": [10, 1]}, {"kind": "rug", "at": [9, 2], "size": [2, 1]}],
            },
            [],
        ),
        "a foe in the fog, who moves": (
            {"drawing": SHORTCUT, "creature": [{**lurker, "at": [10, 1]}]},
            ["move Lurker to 10,3"],
        ),
        "a large foe and a neutral in the fog": (
            {
                "drawing": SEALED_ROOM,
                "creature": [
                    {"name": "Lurker", "side": "foes", "at": [9, 1], "size": 2},
                    {"name": "Wick", "side": "neutral", "at": [7, 1]},
                ],
            },
            ["move Wick to 10,3", "set Lurker size to 1", "set Wick side to foes"],
        ),
        "the GM's own drawings, and drawings, hazards and stairs in the fog": (
            {"hazard": [{"name": "Fire", "at": [[7, 1], [7, 2]]}], "stairs": [{"at": [7, 3], "arrive": [1, 1]}]},
            [
                'label secret at 2,2 "Ambush"',
                "draw secret 1,1 4,4",
                "template secret circle from 2,2 to 3,2",
                "draw 7.01,1 7.01,3",
                'label at 7,2 "A very long name for a room"',
                "template line from 7,1 to 9,1",
                "paint acid on 7,3",
            ],
        ),
        "a hidden foe, who leaves": (
            {"creature": [{**lurker, "at": [1, 4], "hidden": True}]},
            ["move Lurker to 2,4", "remove Lurker"],
        ),
    }


def projected(app, game):
    """Puts a game in both windows, with the curtain up before the players' first frame."""
    screen = play(app, game.game)
    screen.open_table()
    app.window.dismiss()
    screen.projector.flip_curtain()
    return screen


def film(rules, keys=None, backstage=()):
    """A checksum of each frame of the players' window, then their log, their still and the sounds."""
    hero, foe = cast(rules)
    keys = {"drawing": PLAIN, **(keys or {})}
    game, app, frames = table(rules, keys.pop("drawing"), A=hero, B=hero, G=foe, **keys), new_app((960, 600)), []
    try:
        screen = projected(app, game)
        players, sounds = Hand(app, app.table), listen(screen)
        app.window.tick = lambda now: setattr(app.window, "now", now) or False  # The GM's window may differ.
        tick = app.table.tick
        app.table.tick = lambda now: (tick(now), frames.append(crc32(app.table.native.get_surface().get_buffer())))[0]
        screen.session.give(START)
        script(screen, players, [*backstage])
        picture = still(game.outlook().view, {}, 12)
        return frames, game.log(Audience.PLAYERS), crc32(picture.get_buffer()), sounds
    finally:
        app.close()


def script(screen, players, backstage):
    seat, session = players.screen.seat, screen.session
    seat.shows_threats = True
    for turn in range(3):
        while session.game.question:
            session.write("answer auto")
        for _ in range(4):
            players.frame(0.4)
        players.settle()
        mover = next((name for name in seat.outlook.turn.names if seat.controls(name)), None)
        if mover:
            start = players.at(seat.outlook.state[mover].at)
            players.press(start)
            for square in [(1, 4), (5, 4), (6, 3), (9, 2)]:
                players.move(players.at(square))
            players.release(players.at((9, 2)))
            players.move(players.at(seat.outlook.state["G"].at))
        for order in backstage[turn::3]:
            session.write(f"GM: {order}")
        players.frame(0.1)
        while session.game.question:
            session.write("answer auto")
        session.end_turn()


@pytest.mark.parametrize("rules", ruleset_names())
def test_no_secret_changes_a_frame_or_a_sound(rules):
    frames, log, picture, sounds = film(rules)
    assert sounds
    assert len(set(frames)) > 5
    for secret, (keys, backstage) in secrets(cast(rules)[1]).items():
        twin = film(rules, keys, backstage)
        assert twin[1] == log, secret
        assert twin[0] == frames, secret
        assert twin[2] == picture, secret
        assert twin[3] == sounds, secret


def test_the_film_does_show_what_is_no_secret():
    foe = {**cast("skirmish")[1], "name": "Lurker", "at": [1, 4]}
    assert film("skirmish", {"creature": [foe]})[0] != film("skirmish")[0]


def test_hidden_numbers_reach_neither_pixels_nor_log(app):
    def shown(foe):
        game = table("skirmish", "AG", A={"equipped": [{"name": "Blade", "kind": "melee"}]}, G=foe)
        game.play("GM: numbers hidden", "dice 8")
        app.window.now = 0
        projected(app, game)
        players, frames = Hand(app, app.table), []
        players.click(players.at((0, 0)))
        players.move(players.at((1, 0)))
        frames.append(crc32(players.pixels()))
        players.attack((1, 0))
        players.screen.seat.select("G")
        players.click("Sheet")
        for _ in range(8):
            players.frame(0.25)
            frames.append(crc32(players.pixels()))
        assert game["G"].hp < foe["max_hp"]
        return frames, game.log(Audience.PLAYERS)

    assert shown({"max_hp": 30, "def": 1}) == shown({"max_hp": 12, "def": 4})


def test_no_frame_lacks_fog_across_a_change_of_map(app, tmp_path):
    def frames(beyond):
        (tmp_path / "next.toml").write_text(f'format = 1\nrules = "skirmish"\nstart = [0, 0]\ngrid = "..#{beyond}"')
        screen = projected(app, table("skirmish", "A..."))
        players, shown = Hand(app, app.table), []
        players.frame()
        screen.session.write(f'GM: travel to "{tmp_path / "next.toml"}"')
        for _ in range(6):
            players.frame(0.5)
            shown.append(crc32(players.pixels()))
        return shown

    assert frames("T=~o") == frames("....")


def frames_of(app, game, *orders):
    app.close_table()
    app.window.now, session = 0, projected(app, game).session
    players, frames = Hand(app, app.table), []
    for order in orders:
        session.write(order)
        for _ in range(4):
            players.frame(0.6)
            frames.append(crc32(players.pixels()))
    return frames, game.log(Audience.PLAYERS)


def test_the_camera_does_not_follow_a_foe_in_the_fog(app):
    def frames(goal, wall):
        game = table("skirmish", ["A" + "." * 19 + wall + "G" + "." * 30, *["." * 20 + wall + "." * 31] * 30], sight=99)
        return frames_of(app, game, "start", f"GM: move G to {goal}")[0]

    assert frames("50,30", "#") == frames("22,0", "#")
    assert frames("50,30", ".") != frames("22,0", ".")


def test_a_hidden_foe_rolls_initiative_is_hurt_and_falls_unseen(app):
    def frames(lurkers, *orders):
        hero, foe = cast("percentile")
        hidden = [{**foe, "name": "Lurker", "at": [2, 0], "hidden": True}] * lurkers
        return frames_of(app, table("percentile", "A...G", A=hero, G=foe, creature=hidden), "start", *orders, "end")

    alone = frames(0, "GM: roll secret d6", "GM: roll secret d6")
    assert frames(1, "GM: set Lurker hp 1", "GM: set Lurker hp 0") == alone


def test_a_drag_over_a_door_that_is_cancelled_shows_what_lies_behind_only_if_it_is_open(app):
    def frames(drawing):
        app.close_table()
        app.window.now = 0
        projected(app, game := table("skirmish", drawing))
        players, shown = Hand(app, app.table), []
        players.press(players.at((0, 0)))
        for square in [(1, 0), (2, 0), (3, 0), (5, 0)]:
            players.move(players.at(square))
            shown.append(crc32(players.pixels()))
        players.key("escape")
        players.release(players.at((5, 0)))
        assert len(game.game.history) == 1
        return [*shown, crc32(players.pixels())]

    assert frames("A.+.%oG") == frames("A.+....")
    assert frames("A./.%oG") != frames("A./....")


def test_undoing_a_deletion_brings_back_the_same_picture_in_both_windows_also_after_reopening(app, tmp_path):
    def pictures(game, *orders):
        app.close_table()
        app.window.now, session = 0, projected(app, game).session
        hands = Hand(app), Hand(app, app.table)
        for order in orders:
            session.write(order)
        app.window.dismiss()
        hands[0].settle()
        return [crc32(hand.pixels()) for hand in hands]

    foe = {"like": "Giant Rat", "hp": 2, "color": "#ff00ff", "emblem": "cat"}
    path = tmp_path / "game.vtt"
    table("skirmish", "A...G", G=foe, save=path).game.close()
    before = pictures(Table(open_game(path)))
    gone = pictures(Table(open_game(path)), "GM: remove G")
    assert all(old != new for old, new in zip(before, gone, strict=True))
    assert pictures(Table(open_game(path)), "undo") == before
    assert pictures(Table(open_game(path))) == before


@pytest.mark.parametrize("rules", ruleset_names())
def test_a_split_party_learns_nothing_of_what_is_out_of_sight_on_either_map(app, tmp_path, rules):
    def frames(wall, *lurkers):
        for name, to, drawing in (("inn", "cellar", f"AB.{wall}..."), ("cellar", "inn", f"...{wall}...")):
            stairs = [{"at": [0, 0], "arrive": [0, 0], "to": to}]
            text = map_text(rules, drawing, stairs=stairs, creature=[*lurkers])
            (tmp_path / f"{name}.toml").write_text(text, "utf-8")
        game = Table(open_game(tmp_path / "inn.toml", seed=1))
        return frames_of(app, game, "A: take the stairs", "GM: show A", "GM: show B")

    lurkers = {"name": "Lurker", "side": "foes", "at": [6, 0]}, {"name": "Wick", "side": "neutral", "at": [5, 0]}
    assert frames("#", *lurkers) == frames("#")
    assert frames(".", *lurkers) != frames(".")


def test_a_glide_of_the_camera_is_the_same_whatever_goes_on_behind_the_scenes():
    def glide(lurks):
        field = ["." * 30] * 9 + ["." * 12 + "A...G" + "." * 13] + ["." * 30] * 9
        lurker = [{"name": "Lurker", "side": "foes", "at": [0, 0], "hidden": True}] * lurks
        game, app, frames = table("skirmish", field, G={"hidden": True}, creature=lurker), new_app((960, 600)), []
        try:
            screen, players = projected(app, game), Hand(app, app.table)
            players.settle()
            screen.session.write("GM: reveal G")
            for x in range(1, 9):
                if lurks:
                    screen.session.write(f"GM: move Lurker to {x},0")
                players.frame(0.1)
                frames.append((players.screen.viewport.gliding, crc32(players.pixels())))
            return frames
        finally:
            app.close()

    frames = glide(lurks=False)
    assert len({camera for camera, _ in frames}) > 4
    assert glide(lurks=True) == frames
