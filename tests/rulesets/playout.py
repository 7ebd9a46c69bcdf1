"""Seeded random play, from the offers alone, for any ruleset."""

import random
import tomllib
from dataclasses import replace

from vtt.engine.model.dice import faces_of
from vtt.engine.orders.words import spelled
from vtt.engine.secrecy.knowledge import knowledge
from vtt.files.folders import BUNDLED_MAPS


def maps_of(rules):
    paths = sorted(BUNDLED_MAPS.glob("*.toml"))
    return [path for path in paths if tomllib.loads(path.read_text("utf-8"))["rules"] == rules]


def offered_order(preview, name, rng):
    """A random order that the engine offers as legal, or None."""
    offers = preview.offers(name)
    rng.shuffle(offers)
    if rng.random() < 0.6:
        offers.sort(key=lambda offer: not offer.direct)
    for offer in map(preview.checked, offers):
        if offer.refusal is None and offer.gait is not None:
            return offer.along(rng.choice(preview.paths(offer)))
        if offer.refusal is None and (offer.aims or not offer.anywhere):
            aim = rng.choice(offer.aims) if offer.aims else None
            return offer.saying("whistle") if offer.asks else offer.order(aim)
    return None


def random_line(game, rng):
    """The next line of a random game. The engine must accept it."""
    if question := game.question:
        if question.dice:
            return "answer " + " ".join(
                str(rng.choice(faces_of(question.dice.sides))) for _ in range(question.dice.count)
            )
        return f"answer {spelled(rng.choice(question.choices))}"
    if not game.state.round:
        return "start"
    names = game.rules.turn(game.state).names
    if not names or rng.random() < 0.15:
        return rng.choice(["end", "auto", "auto"])
    name = rng.choice(names)
    side = game.state[name].side
    preview = game.preview
    if not game.state[name].hidden:
        preview = replace(preview, state=knowledge(game.rules, game.state, side))
    order = offered_order(preview, name, rng)
    return str(order) if order else rng.choice(["end", "auto"])


def random_lines(game, seed, count):
    """Yields each line before it is played; the caller plays it."""
    rng = random.Random(seed)
    for _ in range(count):
        yield random_line(game, rng)
