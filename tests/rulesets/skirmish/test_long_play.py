import random
from collections import Counter

import pytest

from tests.rulesets.skirmish.kit import skirmish
from vtt.engine.model.schema import dumped, validated
from vtt.engine.orders.dispatch import END, START, carry_out
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Order
from vtt.engine.referees.previews import Preview
from vtt.engine.referees.referee import Referee
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.opening import open_game
from vtt.rulesets.skirmish.content import Gear
from vtt.rulesets.skirmish.sheet import Sheet

USED_UP = ("ammo", "potion", "poison", "bandage", "incense")
ARENA = "A.B~=.G.H .C.~~o... D..+..I.T .E.%..J.. F..#o..K."
CAST = [
    "Brenna",
    "Fenn",
    "Isolde",
    "Osric",
    "Hild",
    "Tock",
    "Barrow King",
    "Troll",
    "Goblin Bomber",
    "Tomb Spider",
    "Goblin Shaman",
]


def played_out(game):
    while game.state.standing("party") and game.state.standing("foes") and game.state.round < 80:
        game.play("auto")
    return not game.state.standing("foes")


def test_the_party_clears_the_crypt():
    assert played_out(open_game(BUNDLED_MAPS / "crypt.toml", seed=1))


@pytest.mark.parametrize("seed", [1, 4])
def test_the_ready_made_party_wins_the_starter_adventure(seed):
    game, names = open_game(BUNDLED_MAPS / "adventure-1.toml", seed=seed), []
    while played_out(game):
        names.append(game.state.name)
        if not game.state.next:
            break
        game.play(f"GM: travel to {game.state.next}")
    assert len(set(names)) == 3
    assert min(hero.level for hero in game.state.standing("party")) > 3


def census(state):
    counts = Counter()
    for item in (*state.items, *(item for c in state.creatures for item in (*c.pack, *c.equipped))):
        for piece in (item, *item.spells):
            counts[piece.name, piece.kind in USED_UP] += piece.count
    return counts


def handful(choices, rng):
    return rng.sample(choices, min(len(choices), 5))


def aimed(preview, offer, rng):
    if offer.gait:
        return offer.along(rng.choice(paths)) if (paths := preview.paths(offer)) else END
    return offer.order(rng.choice(offer.aims[:3]) if offer.aims else None)


def some_orders(preview, rng):
    """A few from the action bar or from a panel, which cost more to list than to try. They may be illegal."""
    state, rules = preview.state, preview.rules
    names = rules.turn(state).names if state.round else [hero.name for hero in state.standing("party")]
    if not names or rng.random() < 0.15:
        return [Order("GM", rng.choice(["end fight", "award 15 xp", "rest"])) if rng.random() < 0.25 else END]
    name = rng.choice(names)
    if state.round and rng.random() < 0.5:
        return [aimed(preview, offer, rng) for offer in handful(preview.offers(name), rng)]
    panels = [panel for panel in rules.panels(state, preview.library, state[name], gm=False) if panel.title != "Market"]
    cells = [cell for row in rng.choice(panels).rows for cell in row]
    orders = [offer.order() for cell in cells for offer in cell.offers if not offer.text.startswith("sell")]
    orders += [order for cell in cells for _, order in cell.drops]
    return handful([*orders, Order(name, "auto")], rng)


@pytest.mark.parametrize("seed", range(2))
def test_thousands_of_random_orders_keep_the_invariants(seed):
    rng, library = random.Random(seed), skirmish("A").game.library
    loot = [{"name": gear.name, "at": [rng.choice([0, 1, 2, 7]), rng.randrange(5)]} for gear in library.all(Gear)]
    cast = {sign: {"like": name} for sign, name in zip("ABCDEFGHIJK", CAST, strict=True)}
    game = skirmish(ARENA, seed=seed, item=loot, trap=[{"name": "Pit", "at": [[1, 2]]}], **cast).game
    state, accepted, waiting = game.state, 0, []
    after = census(state)
    while accepted < 1000:
        waiting = waiting or some_orders(Preview(game.rules, library, state), rng)
        order, referee = waiting.pop(), Referee(game.rules, library, state)
        try:
            carry_out(referee, order)
        except Refusal:
            continue
        state = referee.state
        accepted += 1
        before, after = after, census(state)
        assert not after - before, order
        assert all(used_up for _, used_up in before - after) and (before - after).total() <= 1, order
        assert all(len(there) == 1 and state.board.has_room(square) for square, there in state.occupied.items()), order
        assert all(0 <= c.hp <= c.full_hp and 0 <= c.mp <= c.full_mp for c in state.creatures), order
        if accepted % 100 == 0:
            assert all(validated(type(c), dumped(c), library) == c for c in state.creatures)


@pytest.mark.parametrize("seed", range(4))
def test_the_opponent_gives_only_legal_orders(seed):
    library = skirmish("A").game.library
    names = [entry.name for entry in library.all(Sheet) if entry.size == 1 and entry.side != "neutral"]
    cast = {
        sign: {"like": name} for sign, name in zip("ABCDEFGHIJK", random.Random(seed).sample(names, 11), strict=True)
    }
    game = skirmish(ARENA, seed=seed, **cast).game
    for order in ("add Hill Ogre at 7,1", "add Villager at 3,2"):
        game.play(f"GM: {order}")
    referee = Referee(game.rules, game.library, game.state)
    carry_out(referee, START)
    while referee.state.fighting:
        assert referee.state.round < 40
        for name in game.rules.turn(referee.state).names:
            while text := game.rules.choose(referee.knowledge(referee[name].side), referee[name]):
                carry_out(referee, Order(name, text))
        carry_out(referee, END)
