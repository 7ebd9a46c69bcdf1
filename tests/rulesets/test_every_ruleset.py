"""What must hold in every registered ruleset, tried on its bundled maps."""

import json
import os
import random
import subprocess
import sys
from contextlib import closing, suppress
from dataclasses import replace

import pytest

from tests.rulesets.playout import maps_of, random_line, random_lines
from tests.rulesets.situations import with_bystanders_and_giants
from tests.table import Table, map_text
from vtt.board.terrain import SOLID
from vtt.engine.model.events import Healed, Struck
from vtt.engine.model.state import State
from vtt.engine.model.traits import span_of
from vtt.engine.model.view import Arrow, Audience
from vtt.engine.orders.dispatch import carry_out
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import GM, Order, spelled
from vtt.engine.referees.referee import Referee
from vtt.files.checking import check
from vtt.files.folders import ASSETS
from vtt.files.opening import open_game
from vtt.render.tokens.emblems import exists
from vtt.rulesets import ruleset_names

every_ruleset = pytest.mark.parametrize("rules", ruleset_names())


def same(a, b):
    return (a.state, a.told, a.pending) == (b.state, b.told, b.pending)


@every_ruleset
def test_its_maps_and_libraries_are_sound(rules):
    libraries = sorted((ASSETS / "libraries" / rules).glob("*.toml"))
    assert {check(path) for path in maps_of(rules)} == {"map"}
    assert {check(path) for path in libraries} == {"library"}


@every_ruleset
@pytest.mark.parametrize("real_dice", ["nobody", "both"])
def test_random_play_is_accepted_undone_and_reopened_exactly(rules, real_dice, tmp_path):
    game = open_game(maps_of(rules)[0], seed=7)
    table = Table(game)
    table.play(f"GM: real dice {real_dice}")
    for count, line in enumerate(random_lines(game, 7, 120)):
        before = game.history.head
        table.play(line)
        after = game.history.head
        table.refuses(f"{spelled(game.state.creatures[0].name)}: move N1000,E1000")
        table.play("undo")
        assert same(game.history.head, before)
        table.play("redo")
        assert same(game.history.head, after)
        game.save.copy_to(tmp_path / "copy.vtt")
        with closing(open_game(tmp_path / "copy.vtt")) as reopened:
            assert same(reopened.history.head, after)
            if after.pending and count % 2:  # The other questions are left for a random answer.
                table.play("answer auto")
                reopened.play("answer auto")
                assert same(reopened.history.head, game.history.head)
        assert "was dropped" not in "".join(told.gm.text for told in game.history.head.told)
        assert all(len(there) <= game.rules.crowd for there in game.state.occupied.values())
        assert all(0 <= creature.health <= 1 for creature in game.state.creatures)


@every_ruleset
def test_random_play_among_neutrals_and_large_creatures(rules, tmp_path):
    table = with_bystanders_and_giants(rules)
    game, bystanders = table.game, table.state.standing("neutral")
    for count, line in enumerate(random_lines(game, 5, 70)):
        table.play(line)
        state = game.state
        assert all(len(there) <= game.rules.crowd for there in state.occupied.values())
        large = [creature for creature in state.creatures if creature.standing and span_of(creature) > 1]
        assert all(state.board[square] not in SOLID for creature in large for square in creature.squares)
        assert not {bystander.name for bystander in bystanders} & {*game.rules.turn(state).names}
        for outlook in map(table.outlook, Audience) if count % 20 == 0 else ():
            assert all(token.sensed or outlook.rows(token.name) for token in outlook.view.tokens)
            assert all(square in state.board for square in outlook.threatened)
    assert "was dropped" not in "".join(game.log())
    game.save.copy_to(tmp_path / "copy.vtt")
    with closing(open_game(tmp_path / "copy.vtt")) as reopened:
        assert same(reopened.history.head, game.history.head)


@every_ruleset
def test_what_is_kept_from_turn_to_turn_changes_no_game(rules, monkeypatch):
    """The same lines are played again with everything worked out afresh."""

    def play(lines):
        table = with_bystanders_and_giants(rules)
        for line in lines(table.game):
            table.play(line)
            yield line, table.state.creatures, table.state.ledger, table.state.letters, table.game.history.head.told

    def mostly_auto(game):
        rng = random.Random(3)
        for count in range(30):
            yield "auto" if count % 3 and not game.question else random_line(game, rng)

    kept = [*play(mostly_auto)]
    monkeypatch.setattr(State, "by_roster", lambda state, work, *parts: work(state, *parts))
    monkeypatch.setattr(Referee, "changed_since_check", lambda referee, *_: [*referee.state.creatures])
    assert [*play(lambda _: [line for line, *_ in kept])] == kept


def improvised(game, rng):
    """One of the GM's orders that must be accepted, whatever has happened."""
    who = spelled(rng.choice(game.state.creatures).name)
    cuts = [f"show {hero}" for hero in game.state.away] * 2
    fire = f"paint {rng.choice(['fire', 'web'])} on {rng.randrange(6)},{rng.randrange(3)}"
    return "GM: " + rng.choice([f"mark {who} as Prone for {rng.randint(1, 3)} rounds", fire, *cuts])


@every_ruleset
def test_random_play_with_hazards_markers_and_a_split_party(rules, tmp_path):
    for name, to, drawing in (("inn", "cellar", "AB.... C..... ....G."), ("cellar", "inn", "...... ...... ....H.")):
        keys = {"stairs": [{"at": [0, 0], "arrive": [0, 0], "to": to}]}
        keys["hazard"] = [{"name": "Fire", "at": [[2, 0], [2, 1], [2, 2]], "damage": "1d2"}]
        (tmp_path / f"{name}.toml").write_text(map_text(rules, drawing, name=name, **keys), "utf-8")
    game, rng, maps = open_game(tmp_path / "inn.toml", seed=2), random.Random(2), set()
    game.play("A: take the stairs")
    for count in range(60):
        before = game.history.head
        game.play(random_line(game, rng) if count % 3 or game.question else improvised(game, rng))
        after = game.history.head
        game.undo()
        assert same(game.history.head, before)
        game.redo()
        maps.add(game.state.name)
        everyone = [c.name for scene in (game.state, *game.state.elsewhere) for c in scene.creatures]
        assert sorted(name for name in everyone if name in "ABC") == ["A", "B", "C"]
    game.save.copy_to(tmp_path / "copy.vtt")
    with closing(open_game(tmp_path / "copy.vtt")) as reopened:
        assert same(reopened.history.head, after)
    assert maps == {"inn", "cellar"}


@every_ruleset
def test_both_audiences_can_be_shown_everything_at_any_step(rules):
    table = Table(open_game(maps_of(rules)[0], seed=3))
    icons = set()
    for count, line in enumerate(random_lines(table.game, 3, 40)):
        for outlook in map(table.outlook, Audience) if count % 5 == 0 else ():
            icons |= {loot.icon for loot in outlook.view.loot}
            for token in outlook.view.tokens:
                icons |= {token.emblem, *(pip.icon for pip in token.pips)}
                assert token.sensed or outlook.rows(token.name)
                icons |= {offer.icon for offer in outlook.preview.offers(token.name)}
                for panel in outlook.panels(token.name):
                    icons |= {panel.icon, *(cell.icon for row in panel.rows for cell in row)}
                outlook.marks(token.name)
        table.play(line)
    assert [icon for icon in icons if icon and not exists(icon)] == []


@every_ruleset
def test_every_recruit_can_be_dropped_into_a_running_fight(rules):
    table = Table(open_game(maps_of(rules)[0], seed=1))
    table.play("start")
    x, y = table.state.creatures[0].at
    for name in table.game.rules.recruits(table.game.library):
        count = len(table.state.creatures)
        table.play(f'GM: add "{name}" at {x},{y} as Newcomer')
        assert len(table.state.creatures) == count + 1
        assert not table["Newcomer"].emblem or exists(table["Newcomer"].emblem)
        table.play("GM: remove Newcomer")


@every_ruleset
def test_turns_go_on_when_everyone_is_removed(rules):
    table = Table(open_game(maps_of(rules)[0], seed=1))
    table.play("start")
    for creature in table.state.creatures:
        table.play(f"GM: remove {spelled(creature.name)}")
    table.play("end", "auto", "end")
    assert table.json["turn"] == []


AWKWARD = (
    *("At Bay", "On Guard", "To and Fro", "With 2 MP", "Then Again", "Red, the Bold", 'Bob "Ace" Lee', '"Ace"'),
    *("4,7", "7", "N3", "East", "Self", "The closest enemy", "Guard"),
)


class Witness(Referee):
    """Notes the squares that are struck or healed."""

    touched = ()

    def tell(self, event, *, secret=False):
        if isinstance(event, Struck | Healed):
            self.touched += (event.at,)


def aimed_at(game, state, offer, names):
    """Where the offer's order lands, or its arrows lead, once the creatures are renamed. The first is its target."""
    creatures = tuple(replace(c, name=names.get(c.name, c.name)) for c in state.creatures)
    referee = Witness(game.rules, game.library, replace(state, creatures=creatures))
    with suppress(Refusal):
        carry_out(referee, Order(GM, f"overrule {offer.order(next(iter(names.values())))}"), settling=False)
        marks = game.rules.marks(referee.state, None, gm=True)
        return referee.touched, [mark.path for mark in marks if isinstance(mark, Arrow)]
    return None


@every_ruleset
def test_an_offers_order_reads_back_as_its_own_target_whatever_the_names(rules):
    game = open_game(maps_of(rules)[0], seed=1)
    referee = Referee(game.rules, game.library, replace(game.state, secrets=False))
    referee.begin()
    state, offers = referee.state, {}
    for creature in state.creatures:
        for offer in replace(game.preview, state=state).offers(creature.name):
            if others := [aim for aim in offer.aims or () if isinstance(aim, str) and aim != creature.name][:2]:
                offers.setdefault((offer.text.split()[0], bool(offer.after)), (offer, others))
    landed = 0
    for offer, (target, *rest) in offers.values():
        decoy = next(
            c.name for c in state.creatures if c.name not in (target, offer.actor) and c.name in (rest or [c.name])
        )
        plain = aimed_at(game, state, offer, {target: "Plain", decoy: "Other"})
        landed += plain is not None and any(plain)
        for name in AWKWARD:
            for lure in (f"{name} {offer.after or 'and more'}".replace('"', ""), f'"{name}"'):
                assert aimed_at(game, state, offer, {target: name, decoy: lure}) == plain, (offer.text, name, lure)
    assert landed


REPLAY = """
import json, sys
from vtt import open_game

logs = {}
for path, lines in json.load(sys.stdin).items():
    game = open_game(path, seed=5)
    for line in lines:
        game.play(line)
    logs[path] = game.log()
json.dump(logs, sys.stdout)
"""


def test_the_same_seed_gives_the_same_game_under_two_hash_seeds():
    """One process replays every ruleset, since starting it costs more than a game does."""
    orders, logs = {}, {}
    for rules in ruleset_names():
        path = str(maps_of(rules)[0])
        game, orders[path] = open_game(path, seed=5), []
        for line in random_lines(game, 5, 60):
            game.play(line)
            orders[path].append(line)
        logs[path] = game.log()
    command = [sys.executable, "-c", REPLAY]
    for hash_seed in ("1", "2"):
        environment = {**os.environ, "PYTHONHASHSEED": hash_seed}
        done = subprocess.run(command, input=json.dumps(orders), capture_output=True, text=True, env=environment)
        assert done.returncode == 0, done.stderr
        assert json.loads(done.stdout) == logs
