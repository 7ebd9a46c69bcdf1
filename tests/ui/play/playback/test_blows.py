"""A blow as the table sees it: the dice, and then everything else on the frame of contact."""

from dataclasses import dataclass
from typing import get_args

import pytest
from pygame import Surface, image, mask

from tests.table import table
from tests.ui.driver import playing
from tests.ui.play.projector.test_twins import cast
from vtt.engine.model.blows import ShownAs, guessed
from vtt.engine.model.events import Announced, Fell, Hurt, Noted, Rolled, Struck, Term
from vtt.engine.model.view import Arrow, Audience, Shade
from vtt.files.libraries import bundled
from vtt.render.camera import Camera
from vtt.render.effects.banner import banner
from vtt.render.effects.blasts import draw_blasts
from vtt.render.effects.effect_frames import draw_effects
from vtt.render.overlay import Blast, Floater, Impact, Missile, Overlay
from vtt.render.painter import Painter, draw_above_ground
from vtt.render.palette import GOLD
from vtt.render.tokens.token_layer import TokenLayer
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.play.map.animation import Animation

SWORD = {"name": "Sword", "damage": "1d6"}
FIREBALL = {"name": "Fireball", "damage": "6", "range": 60, "save": "dex", "half": True, "area": {"size": 5}}


@dataclass
class Frame:
    tokens: dict
    poses: dict
    effects: tuple
    dice: int
    tumbling: bool
    marks: tuple

    def all(self, kind):
        return [effect for effect in self.effects if isinstance(effect, kind)]


class Watcher:
    """Plays a game's steps to the players, at 60 frames a second and with no window."""

    def __init__(self, game):
        self.game, self.animation, self.now, self.painter = game, Animation(), 0, Painter({})

    def play(self, *orders):
        for order in orders:
            before, steps = self.game.outlook(Audience.PLAYERS), len(self.game.game.history)
            self.game.play(order)
            if len(self.game.game.history) > steps:
                self.add([told.players for told in self.game.game.history.head.told if told.players], before)
        return self.film()

    def add(self, events, before):
        self.animation.add(events, before, unfinished=self.game.game.question is not None)

    def film(self):
        animation, view, frames = self.animation, self.game.outlook(Audience.PLAYERS).view, []
        while animation.busy:
            self.now += 1 / 60
            animation.advance(self.now, 1)
            shown = animation.dressed(view)
            poses = animation.poses(view, lambda name, shown=shown: self.painter.place_of(shown, name))
            tumbling = any(self.now < throw.rests for throw in animation.dice)
            tokens = {token.name: token for token in shown.tokens}
            frames.append(Frame(tokens, poses, animation.effects(), len(animation.dice), tumbling, shown.marks))
        self.now += 9
        animation.advance(self.now, 1)
        return frames


def first(frames, holds):
    return next(index for index, frame in enumerate(frames) if holds(frame))


def duel(**keys):
    return Watcher(table("freeform", "AG", A={"attacks": [SWORD]}, G={"max_hp": 4}, **keys))


def test_the_dice_rest_and_then_flash_recoil_number_health_and_fall_share_one_frame():
    frames = duel().play("dice 19 6", "A: attack G")
    contact = first(frames, lambda frame: frame.all(Impact))
    assert (frames[contact - 9].dice, frames[contact - 9].tumbling) == (2, False)
    assert contact == first(frames, lambda frame: any(words.text == "−6" for words in frame.all(Floater)))
    assert contact == first(frames, lambda frame: frame.tokens["G"].health < 1)
    assert contact == first(frames, lambda frame: frame.tokens["G"].condition != "standing")
    assert contact == first(frames, lambda frame: "G" in frame.poses)
    assert frames[contact].poses["G"].flash > 0.8
    assert frames[contact].poses["G"].at[0] > 1.7
    assert 45 <= contact <= 60


def test_a_miss_is_dodged_and_nothing_flashes():
    frames = duel().play("dice 1", "A: attack G")
    contact = frames[first(frames, lambda frame: frame.all(Impact))]
    assert contact.all(Impact)[0].missed
    assert abs(contact.poses["G"].at[1] - 0.5) > 0.3
    assert not any(pose.flash for frame in frames for pose in frame.poses.values())


def test_with_real_dice_the_blow_waits_for_the_last_of_them():
    watcher = duel()
    before = watcher.play("GM: real dice players", "A: attack G", "answer 19")
    assert not any(frame.all(Impact) for frame in before)
    after = watcher.play("answer 2")
    contact = first(after, lambda frame: frame.all(Impact))
    assert after[contact].all(Impact)[0].look == "slash"
    assert contact == first(after, lambda frame: frame.tokens["G"].health < 1) > 20


def test_an_area_rolls_every_save_and_fills_and_then_strikes_all_at_once():
    watcher = Watcher(table("freeform", ["A....G.", ".....H."], A={"attacks": [FIREBALL]}))
    frames = watcher.play("dice 1 20", "A: attack G")
    hurt = {first(frames, lambda frame, name=name: frame.tokens[name].health < 1) for name in "GH"}
    filling = first(frames, lambda frame: frame.all(Blast))
    assert frames[filling].dice == 2
    assert first(frames, lambda frame: frame.all(Missile)) < filling < min(hurt)
    assert hurt == {first(frames, lambda frame: any(blast.filled == 1 for blast in frame.all(Blast)))}


@pytest.mark.parametrize(("name", "lobbed"), [("Fire flask", True), ("Fireball", False)])
def test_a_flask_of_fire_is_lobbed_and_a_fireball_flies_straight(name, lobbed):
    watcher = Watcher(table("freeform", "A....G.", A={"attacks": [FIREBALL | {"name": name}]}))
    missiles = [missile for frame in watcher.play("A: attack G") for missile in frame.all(Missile)]
    assert {(missile.look, missile.lobbed) for missile in missiles} == {("fire", lobbed)}


def test_the_players_get_only_the_part_of_an_area_that_they_see():
    wide = FIREBALL | {"area": {"size": 15}}
    game = table("freeform", ["A....G", "#####.", "#####."], A={"attacks": [wide]})
    game.play("A: attack G")
    (told,) = (told for told in game.game.history.head.told if isinstance(told.gm, Struck))
    assert (5, 2) in told.gm.area
    assert (4, 0) in told.players.area
    assert (5, 2) not in told.players.area


def test_a_blow_from_the_dark_is_the_same_whatever_it_is_and_wherever_it_comes_from():
    def seen(at, attack):
        lurker = {"name": "Lurker", "side": "foes", "at": at, "darkvision": 9, "attacks": [attack | {"range": 60}]}
        watcher = Watcher(table("freeform", ["." * 9, "....A....", "." * 9], dark=True, creature=[lurker]))
        return [(frame.poses, frame.effects) for frame in watcher.play("dice 19", "Lurker: attack A")]

    frames = seen([0, 0], {"name": "Bow", "damage": "3"})
    assert any(effects for _, effects in frames)
    assert frames == seen([8, 2], {"name": "Frost ray", "damage": "3", "shown_as": "frost"})


def test_one_who_is_wounded_and_later_killed_stands_between_the_two():
    watcher = duel()
    before = watcher.game.outlook(Audience.PLAYERS)
    watcher.game.play("GM: damage G by 9")
    blow = Struck(who="A", origin=(0, 0), target="G", at=(1, 0))
    wound, end = (Hurt(who="G", at=(1, 0), amount=2, health=health) for health in (0.5, 0))
    watcher.add([blow, wound, Fell(who="G", at=(1, 0), state="wounded"), blow, end], before)
    shown = [(frame.tokens["G"].health, frame.tokens["G"].condition == "standing") for frame in watcher.film()]
    assert [*dict.fromkeys(shown)] == [(1, True), (0.5, True), (0, False)]


def test_a_reaction_lands_before_the_blow_that_it_answers():
    watcher = duel()
    blow = Struck(who="A", origin=(0, 0), target="G", at=(1, 0), shown_as="bite")
    reaction = Struck(who="G", origin=(1, 0), target="A", at=(0, 0), shown_as="magic")
    roll = Rolled(who="A", why="to attack", dice=((6, 3),), terms=(Term(3),))
    jinxed, hurt = Noted(text="", at=(0, 0), flash="Jinxed"), Hurt(who="G", at=(1, 0), amount=2, health=0.5)
    watcher.add(
        [blow, reaction, roll, Noted(text="", at=(0, 0), flash="Miss"), roll, hurt, jinxed], watcher.game.outlook()
    )
    looks = [impact.look for frame in watcher.film() for impact in frame.all(Impact)]
    assert [*dict.fromkeys(looks)] == ["magic", "bite"]


def test_in_clog_a_zone_and_an_arrow_follow_the_march():
    watcher = Watcher(table("clog", ["A........", "........."], A={"members": [6, 6, 6]}))
    watcher.play("A: move E3")
    frames = watcher.play("end")
    edges = [max(x for mark in frame.marks if isinstance(mark, Shade) for x, _ in mark.squares) for frame in frames]
    lengths = [sum(len(mark.path) for mark in frame.marks if isinstance(mark, Arrow)) for frame in frames]
    assert [*dict.fromkeys(edges)] == [edges[0] + step for step in range(4)]
    assert [*dict.fromkeys(lengths)] == [4, 3, 2, 1, 0]


@pytest.mark.parametrize("rules", ruleset_names())
def test_in_a_whole_fight_health_changes_only_under_an_impact_and_every_event_is_told(rules):
    hero, foe = cast(rules)
    watcher, changes = Watcher(table(rules, ["A.G", "B.H"], A=hero, B=hero, G=foe, H=foe)), 0
    watcher.play("start")
    for _ in range(8):
        if not (watcher.game.state.standing("foes") and watcher.game.state.standing("party")):
            break
        health = {token.name: token.health for token in watcher.game.outlook(Audience.PLAYERS).view.tokens}
        for frame in watcher.play("answer auto" if watcher.game.game.question else "auto"):
            if any(token.health != health.get(name, token.health) for name, token in frame.tokens.items()):
                assert any(impact.progress == 0 for impact in frame.all(Impact))
                changes += 1
            health = {name: token.health for name, token in frame.tokens.items()}
        assert not watcher.animation.waiting
    assert changes


def test_every_look_has_a_picture_of_its_own_that_shows_on_black_and_on_white():
    def picture(look, ground):
        surface = Surface((120, 120))
        surface.fill(ground)
        draw_effects(surface, Camera(size=(120, 120), centre=(0, 0), scale=40), [Impact((0, 0), look, 0, (-1, 0))])
        return image.tobytes(surface, "RGB")

    looks = (None, *get_args(ShownAs))
    assert len({picture(look, "black") for look in looks}) == len(looks)
    for look in looks:
        assert sum(value > 180 for value in picture(look, "black")) > 400, look
        assert sum(value < 150 for value in picture(look, "white")) > 400, look


@pytest.mark.parametrize(
    ("name", "how", "look"),
    [
        ("Flaming sword", "melee", "fire"),
        ("Heavy Crossbow", "missile", "arrow"),
        ("casts Ray of Frost at", "magic", "frost"),
        ("Stone to flesh", "magic", "magic"),
        ("Dice of doom", "melee", "slash"),
        ("Zweihänder (", "missile", "arrow"),
    ],
)
def test_an_entry_that_names_no_look_goes_by_its_name_or_its_use(name, how, look):
    assert guessed(name, how) == look


@pytest.mark.parametrize("rules", ruleset_names())
def test_every_bundled_weapon_and_spell_names_its_look(rules):
    def arms(thing):
        parts = (part for key in ("attacks", "equipped") for part in getattr(thing, key, ()))
        is_armed = getattr(thing, "kind", None) in ("melee", "great", "spear", "ranged", "wand", "thrown", "spell")
        is_armed |= getattr(thing, "damage", None) not in (None, "0") or getattr(thing, "speed", None) == "attack"
        return [thing] * (is_armed and hasattr(thing, "shown_as")) + [arm for part in parts for arm in arms(part)]

    library = bundled(ruleset(rules))
    every = [arm for kind in library.kinds.values() for entry in library.all(kind) for arm in arms(entry)]
    assert every
    assert [arm.name for arm in every if not arm.shown_as] == []


@pytest.mark.parametrize("words", ["Ambush!", "Засада", "W" * 500, " ", "a\x00b"])
def test_a_banner_of_any_words_keeps_to_its_room(words):
    assert 0 < banner(words, GOLD, 600, 80).width <= 600


def test_dice_and_banners_keep_their_places_wherever_the_tokens_are(app):
    def changed(row):
        rows = ["AB......CD......EF" if y == row else "." * 18 for y in range(12)]
        hand = playing(app, table("skirmish", rows))
        hand.settle()
        room, surface = hand.screen.viewport.rect, hand.window.native.get_surface()
        points = (room.x + 24, room.bottom - 40), (room.centerx, room.y + 52)
        before = [surface.get_at(point) for point in points]
        roll = Rolled(who="A", why="to attack", dice=((6, 3),), terms=(Term(3),))
        hand.screen.seat.animation.add([roll, Announced(text="Ambush!")], hand.screen.seat.outlook)
        for _ in range(4):
            hand.frame(0.3)
        return [surface.get_at(point) != was for point, was in zip(points, before, strict=True)]

    assert changed(0) == changed(11) == [True, True]


def test_the_librarys_fire_flask_is_lobbed_and_does_not_look_like_medicine():
    game = table("skirmish", "A...G", A={"pack": ["Fire Flask", "Healing Potion"]})
    assert len({item.icon for item in game["A"].pack}) == 2
    frames = Watcher(game).play("A: use Fire Flask on G")
    assert {(missile.look, missile.lobbed) for frame in frames for missile in frame.all(Missile)} == {("fire", True)}


def test_a_word_about_a_large_foe_floats_from_its_middle():
    sling = {"name": "Sling", "kind": "melee", "inflicts": "Stun"}
    game = table("skirmish", "G... ..A.", A={"equipped": [sling]}, G={"size": 2, "max_hp": 50})
    words = Watcher(game).play("dice 6", "A: attack G")[-1].all(Floater)
    assert {word.at for word in words if word.text == "Stun"} == {(1, 1)}


@pytest.mark.parametrize(("rows", "square"), [("A.. G.. ...", (0, 1)), ("... G.A ...", (0, 0))])
def test_a_number_rises_off_its_victim_but_not_onto_a_neighbour(rows, square):
    view, camera = table("skirmish", rows).outlook().view, Camera(size=(600, 600), centre=(1.5, 1.5), scale=80)

    def drawn(*effects):
        surface = Surface(camera.size)
        draw_above_ground(surface, camera, view, Overlay(effects=effects), TokenLayer(view, {}))
        return surface

    number = mask.from_threshold(drawn(Floater((0.5, 1.5), "−9", "bad", 0.6)), 0, (1, 1, 1, 255), drawn())
    number.invert()
    assert camera.square_at(number.centroid()) == square


def test_an_area_shows_round_the_token_at_its_heart_from_its_first_frame():
    camera, surface = Camera(size=(500, 100), centre=(2.5, 0.5), scale=100), Surface((500, 100))
    draw_blasts(surface, camera, [Blast(tuple((x, 0) for x in range(5)), "fire", 0, (2.5, 0.5), 0.01)])
    assert [surface.get_at((x * 100 + 50, 2)).r > 0 for x in range(5)] == [False, True, True, True, False]
