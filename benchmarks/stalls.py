"""The frames that follow a click, with slow work going on behind the windows as it does at a table."""

import gc
import os
import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import Future
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from math import dist
from pathlib import Path
from statistics import median
from time import perf_counter, process_time, sleep
from typing import NamedTuple, TypeVar

import pygame

from benchmarks import scenes
from benchmarks.frames import NO_TOMB, tomb_file
from benchmarks.player import FULL_HD, blit
from benchmarks.rows import Row, costs
from vtt.board.features import Note, Stairs
from vtt.board.squares import Square
from vtt.editor.entry_point import EDITING
from vtt.engine.model.schema import Toml
from vtt.engine.model.traits import span_of
from vtt.engine.model.view import Audience
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import START
from vtt.engine.orders.stairs import TAKE
from vtt.engine.orders.words import Order
from vtt.files.catalogue import maps_in
from vtt.files.folders import BUNDLED_MAPS, saves_folder, user_folder
from vtt.files.importers.monsters import import_monsters
from vtt.files.libraries import bundled
from vtt.files.maps.draft import Draft
from vtt.files.maps.map_writer import write_draft
from vtt.files.opening import any_draft
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.app import App
from vtt.ui.dialogs.common import Busy
from vtt.ui.dialogs.library_lists import recruits_of
from vtt.ui.launch import open_file
from vtt.ui.play.dialogs import travel_dialog
from vtt.ui.play.gm_screen import GmScreen
from vtt.ui.start_screen import StartScreen
from vtt.ui.startup import preload, start_pygame
from vtt.ui.toolkit.hit_regions import Pos

T = TypeVar("T")
_MOST_BLITS = 150
_DIALOGS = "Add a creature", "Add an item", "Notes", "Fog", "Roll dice", "History", "Options", "Keys", "Menu"
_CALL = pygame.event.custom_type()


class Frame(NamedTuple):
    seconds: float
    action: str
    scene: str


class TimedApp(App):
    """The program with its loop turned by hand. It notes each stretch in which it could not have taken an event."""

    def __init__(self) -> None:
        start_pygame(hidden=True)
        super().__init__(StartScreen, EDITING, FULL_HD)
        self._skipped = 0.0
        self.strict = True
        self.go_live(lambda: perf_counter() + self._skipped)
        self.frames: list[Frame] = []
        self.scene = self._action = ""
        self._began = perf_counter(), process_time()

    def _begin_frame(self) -> None:
        self._began = perf_counter(), process_time()

    def _end_frame(self) -> None:
        """Every thread's processor time counts, since another may hold the GIL, but no more than the clock shows."""
        seconds = min(perf_counter() - self._began[0], process_time() - self._began[1])
        self.frames.append(Frame(seconds, self._action, self.scene))

    def rest(self, job: Future[T]) -> bool:
        self._end_frame()
        ended = super().rest(job)
        self._begin_frame()
        return ended

    def handle(self, event: pygame.Event) -> None:
        if event.type == _CALL:
            with self.guarded(self.window):
                event.call()
        else:
            super().handle(event)

    def frame(self, *events: pygame.Event) -> bool:
        self._begin_frame()
        self.take_events(*events)
        drew = self.tick(perf_counter() + self._skipped)
        self._end_frame()
        return drew

    def do(self, action: str, *steps: pygame.Event | Callable[[], object]) -> None:
        """Each step in a frame, and then all that follows, with the animations at five frames a second."""
        self._action = action
        for step in steps:
            self.frame(step if isinstance(step, pygame.Event) else pygame.Event(_CALL, call=step))
        while any(isinstance(dialog, Busy) for dialog in self.window.dialogs):
            sleep(1 / 60)
            self.frame()
        for _ in range(12):
            self._skipped += 0.2
            if not self.frame() or not self._is_restless():
                break
        if self._is_restless():
            self._skipped += 600
            self.frame()
            self.frame()

    def _is_restless(self) -> bool:
        screen = self.window.screen
        return bool(self._owed) or (
            isinstance(screen, GmScreen) and (screen.seat.animation.busy or screen.viewport.painter.unfinished)
        )

    def click(self, label: str) -> None:
        self.do(f"“{label}”", *_click([spot for spot in self.window.spots if spot.label == label][-1].rect.center))

    def dismiss(self) -> None:
        while self.window.dialogs:
            self.do("closing a dialog", self.window.dismiss)

    def until_complete(self) -> None:
        """Shows the start screen, and waits for its last picture."""
        self.do("the start screen", self.back)
        while isinstance(screen := self.window.screen, StartScreen) and not screen.is_complete:
            if not self.frame():
                sleep(1 / 60)


def _move(pos: Pos) -> pygame.Event:
    return pygame.Event(pygame.MOUSEMOTION, pos=pos, buttons=(0, 0, 0))


def _click(pos: Pos, to: Pos | None = None, button: int = pygame.BUTTON_LEFT) -> Iterator[pygame.Event]:
    """With `to`, a drag."""
    yield _move(pos)
    yield pygame.Event(pygame.MOUSEBUTTONDOWN, pos=pos, button=button)
    if to:
        yield _move(to)
    yield pygame.Event(pygame.MOUSEBUTTONUP, pos=to or pos, button=button)


def _key(key: int) -> pygame.Event:
    return pygame.Event(pygame.KEYDOWN, key=key, mod=0, unicode="")


def _open(app: TimedApp, action: str, path: Path) -> GmScreen:
    """Opens a game, with the players' window at 1080p, and the GM's in the GM's view."""
    app.do(action, partial(open_file, app, path))
    screen = app.window.screen
    assert isinstance(screen, GmScreen)
    app.dismiss()
    if app.table is None:
        app.click("Players' window")
        assert app.table
        app.table.native.size = FULL_HD
        app.click("Raise the curtain")
    app.do("flipping the view", partial(screen.seat.look_as, Audience.GM))
    return screen


def _fight(app: TimedApp, screen: GmScreen) -> None:
    """Whoever of the party is on turn moves and attacks, and the turn is ended. Then that is undone."""
    seat, game = screen.seat, screen.game

    def at(square: Square) -> Pos:
        return screen.viewport.rect_of(square).center

    def answer() -> None:
        while game.question:
            app.do("answering", partial(seat.order, build.ANSWER_ROLL if game.question.dice else build.ANSWER_AUTO))

    if not game.state.round:
        app.do("starting the fight", partial(seat.order, START))
    for _ in range(2):
        answer()
        app.do("selecting", _key(pygame.K_TAB))
        if (choices := seat.choices) and choices.mover and (foes := game.state.standing("foes")):
            start = choices.square_of(choices.name)
            foe = min(foes, key=lambda foe: dist(foe.at, start))
            goal = min(
                (path[-1] for path in choices.now.paths(choices.mover)), key=partial(dist, foe.at), default=start
            )
            app.do("moving", *_click(at(start), at(goal)))
            answer()
            app.dismiss()
            app.do("hovering", *(_move(at(other.at)) for other in foes[:4]))
            app.do("attacking", *_click(at(foe.at)), *_click(at(foe.at)))
            answer()
            app.dismiss()
        app.do("End turn", _key(pygame.K_RETURN))
    answer()
    app.do("undo", _key(pygame.K_z))
    app.do("redo", _key(pygame.K_y))


def _evening(app: TimedApp, path: Path, onward: Path | None) -> None:
    """All the ordinary actions that a map allows."""
    screen = _open(app, "opening a map", path)
    seat, game = screen.seat, screen.game
    hero = game.state.standing("party")[0]
    app.do("a creature's menu", *_click(screen.viewport.rect_of(hero.at).center, button=pygame.BUTTON_RIGHT))
    app.dismiss()
    for label in _DIALOGS:
        app.click(label)
        app.dismiss()
    for number in [number for number, note in enumerate(game.state.board.notes, 1) if note.handout][:1]:
        app.do("a handout", partial(seat.order, build.hand_out(number)))
        app.click("Take it down")
    app.do("day to night", _key(pygame.K_F4))
    app.do("night to day", _key(pygame.K_F4))
    for stairs in game.state.board.stairs[:1]:
        app.do("moving", partial(seat.order, build.put(hero.name, stairs.at)))
        app.do("stairs", partial(seat.order, Order(hero.name, TAKE)))
        assert game.history.head.title.endswith(TAKE)
        app.do("undo", _key(pygame.K_z), _key(pygame.K_z))
    _fight(app, screen)
    app.click("Edit the map")
    app.click("Back to the game")
    app.do("the list of maps", partial(travel_dialog.choose_map, seat))
    app.dismiss()
    if onward:
        app.do("the Travel dialog", partial(travel_dialog.ask, seat, str(onward)))
        app.click("Travel")
        assert Path(game.state.source).name == onward.name
    assert game.save.path
    app.until_complete()
    _open(app, "opening a save", game.save.path)
    app.do("editing a map's file", partial(EDITING.edit_file, app, path))


def _furnished(bare: Draft, name: str, upstairs: str) -> Draft:
    """The tomb with four heroes and 16 foes of a ruleset about its middle, a handout, and stairs to another map."""
    rules, board = ruleset(name), bare.board
    library = bundled(rules)
    recruits = recruits_of(rules, library).values()
    ready = [each for each in recruits if library.has(rules.creature, each.name) and span_of(each) == 1]
    heroes, foes = ([each.name for each in ready if each.side == side] for side in ("party", "foes"))
    squares = board.nearest((board.size[0] // 2, board.size[1] // 2), lambda square: sum(square) % 3 == 0)
    kinds = *islice(cycle(heroes), 4), *islice(cycle(foes), 16)
    creatures: list[Toml] = [
        {"like": kind, "name": f"{kind} {number}", "side": "party" if number < 4 else "foes", "at": [*next(squares)]}
        for number, kind in enumerate(kinds)
    ]
    free = next(squares)
    note = Note(at=free, text="", title="An epitaph", aloud="Here lies one who would not lie still. " * 8)
    board = replace(board, notes=(note,), stairs=(Stairs(at=free, arrive=free, to=upstairs),))
    return replace(bare, rules=rules, board=board, creatures=(*creatures,))


def _tombs(source: Path, folder: Path) -> Iterator[tuple[str, Path, Path]]:
    """For each ruleset, its name and two copies of the tomb."""
    bare = any_draft(source)[0]
    for name in ruleset_names():
        one, other = folder / f"{name}.toml", folder / f"{name}-below.toml"
        write_draft(_furnished(bare, name, other.stem), one)
        write_draft(_furnished(bare, name, one.stem), other)
        yield name, one, other


def frames_of_actions(*, on_the_tomb: bool) -> list[Frame]:
    if monsters := os.environ.get("VTT_BENCHMARK_MONSTERS"):
        import_monsters(Path(monsters)).keep("monsters")
    maps: list[tuple[str, Path, Path | None]] = []
    if on_the_tomb and (source := tomb_file()):
        maps += _tombs(source, user_folder() / "tombs")
    else:
        every = maps_in(BUNDLED_MAPS)
        for each in every:
            others = (other.path for other in every if other.rules == each.rules and other != each)
            maps.append((each.path.stem, each.path, next(others, None)))
    app = TimedApp()
    app.show(StartScreen(app))
    app.frame()
    app.start(preload)
    app.frames.clear()  # The first frame belongs to the launch.
    app.until_complete()
    for app.scene, path, onward in maps:
        _evening(app, path, onward)
        gc.collect()  # As in a lull at the table.
    if on_the_tomb and source:
        app.scene = source.suffix
        _open(app, "importing", source)
    app.close()
    return app.frames


def _slowest(where: str, frames: list[Frame]) -> Iterator[Row]:
    worst, baseline = max(frames), blit(FULL_HD)
    work = f"the slowest frame of any action on {where}: {worst.action} ({worst.scene})"
    yield costs(work, worst.seconds, "blit", baseline, _MOST_BLITS)
    over = sum(frame.seconds > _MOST_BLITS * baseline for frame in frames)
    yield Row("the frames there that miss it", 100 * over / len(frames), None, f"{over} of {len(frames):,}", unit="%")


def actions() -> Iterator[Row]:
    yield from _slowest("the bundled maps", frames_of_actions(on_the_tomb=False))


def tomb_actions() -> Iterator[Row]:
    if tomb_file():
        yield from _slowest("the tomb", frames_of_actions(on_the_tomb=True))
    else:
        yield Row("the slowest frame of any action on the tomb", None, ("≤", _MOST_BLITS), baseline=NO_TOMB)


def _second_visit() -> float:
    """Each visit is by a new program, as far as the start screen can tell."""
    seconds = []
    for _ in range(6):
        app, began = TimedApp(), process_time()
        app.until_complete()
        seconds.append(process_time() - began)
        app.close()
    return median(seconds[1:])


def start_screen() -> Iterator[Row]:
    """The maps are copies of the tomb, or with no tomb of the one bundled map that has a picture."""
    baseline, folder = _second_visit(), user_folder() / "maps"
    source = tomb_file()
    draft = _furnished(any_draft(source)[0], "skirmish", "0") if source else any_draft(BUNDLED_MAPS / "tavern.toml")[0]
    write_draft(draft, first := folder / "0.toml")
    with scenes.saved(first) as game:
        assert game.save.path
        saves_folder().mkdir()
        for number in range(100):
            os.link(game.save.path, saves_folder() / f"{number}.vtt")
    for number in range(1, 100):
        shutil.copy(first, folder / f"{number}.toml")
    work = "the start screen with 100 picture maps and 100 saves, on a second visit"
    yield costs(work, _second_visit(), "the bundled maps", baseline, 2)
