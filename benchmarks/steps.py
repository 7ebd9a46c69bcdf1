"""What one order costs among 200 creatures. Processor time leaves out the wait for the disk."""

from collections.abc import Callable, Iterator
from functools import partial
from statistics import median
from time import thread_time

import pygame

from benchmarks import scenes
from benchmarks.player import FULL_HD, Player, blit
from benchmarks.rows import Row, costs
from vtt.engine.model.view import Audience
from vtt.engine.orders.dispatch import END
from vtt.engine.referees.odds import odds_of
from vtt.engine.referees.previews import Preview
from vtt.engine.secrecy.knowledge import knowledge
from vtt.engine.secrecy.outlook import Outlook

_STEPS = (0, 1), (-1, 0), (0, -1), (-1, 1), (0, 2), (-2, 0), (-1, -1), (0, -2)
"""Each leads to a square that has not been looked from."""


def _seconds(work: Callable[[], object]) -> float:
    started = thread_time()
    work()
    return thread_time() - started


def move() -> Iterator[Row]:
    """Each hero in turn goes as far as it can, and looks round from every square on the way."""
    with scenes.dungeon(200) as game:
        times = []
        for name in scenes.HEROES * 3:
            preview = Preview(game.rules, game.library, knowledge(game.rules, game.state, "party"))
            walk = next(offer for offer in preview.offers(name) if offer.gait)
            times.append(_seconds(partial(game.give, walk.along(preview.paths(walk)[-1]))))
            if name == scenes.HEROES[-1]:
                game.give(END, END)
        yield costs("a move with its sight and its save", median(times), "blit", blit(FULL_HD), 60)


def odds() -> Iterator[Row]:
    with scenes.dungeon(200) as game:
        preview = Outlook(game.rules, game.library, game.history.head, Audience.PLAYERS).preview
        blow, shot = (
            next(o.order(o.aims[0]) for o in map(preview.checked, preview.offers(hero)) if o.text == verb and o.aims)
            for hero, verb in (("Brenna", "attack"), ("Fenn", "shoot"))
        )
        for name, order in (("a blow", blow), ("a shot", shot)):
            seconds = median(_seconds(partial(odds_of, preview, order)) for _ in range(9))
            yield costs(f"one odds preview, {name}", seconds, "blit", blit(FULL_HD), 60)


def clicks() -> Iterator[Row]:
    """The one frame in which the window works out and draws all that follows from a click."""
    with Player(scenes.dungeon(200)) as player:
        selecting = [max(player.timed(lambda player: player.key(pygame.K_TAB))) for _ in range(8)]
        dropping = []
        for by in _STEPS:
            player.reset()
            player.step(by)
            dropping += player.timed(Player.release)
            player.key(pygame.K_z)
        yield costs("the frame that selects a hero", median(selecting), "blit", blit(FULL_HD))
        yield costs("the frame that drops a hero", median(dropping), "blit", blit(FULL_HD))
    with Player(scenes.dungeon(200, foes=200)) as player:
        (ending,) = player.timed(lambda player: player.key(pygame.K_RETURN))
        if not any(
            step.title == "auto" for step in map(player.game.history.__getitem__, range(len(player.game.history)))
        ):
            raise AssertionError("the foes did not play")
        yield costs("End turn, with 200 foes to play", ending, "blit", blit(FULL_HD))
