"""The GM's window during play: the map, with a bar on top, tools on the left, and the sheet and log on the right."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from pygame import Rect, Surface

from vtt.board.squares import Square, centre
from vtt.engine.model.view import Audience
from vtt.engine.orders import build
from vtt.engine.orders.dispatch import AUTO, START
from vtt.engine.orders.refusal import Refusal
from vtt.engine.referees.referee import GameReferee
from vtt.files.errors import FileError
from vtt.files.opening import SavedGame
from vtt.render.palette import BACKDROP, SECRET, Rgb
from vtt.render.picture_cache import content, decoded
from vtt.session.senders import THE_GM
from vtt.session.session import Session
from vtt.ui.app import App
from vtt.ui.dialogs.common import Menu, Message, Option, nothing
from vtt.ui.dialogs.file_chooser import PICTURES
from vtt.ui.dialogs.handout_page import draw_handout
from vtt.ui.dialogs.key_sheet import KeySheet
from vtt.ui.map_extent import worth_showing
from vtt.ui.play.dialogs import gm_menus, travel_dialog
from vtt.ui.play.dialogs.appearance_dialog import choose_portrait
from vtt.ui.play.dialogs.options_dialog import OptionsDialog
from vtt.ui.play.dialogs.sound_options import MUTE_KEY
from vtt.ui.play.dialogs.timeline import Timeline
from vtt.ui.play.map import cards
from vtt.ui.play.map.stage import Stage
from vtt.ui.play.panels import action_bar, sidebar, turn_strip
from vtt.ui.play.panels.split_party import draw_split_party
from vtt.ui.play.panels.tool_rail import ToolRail
from vtt.ui.play.projector.projector import Projector
from vtt.ui.play.projector.projector_dialog import ProjectorDialog
from vtt.ui.play.saving import Saving
from vtt.ui.play.seat import Seat
from vtt.ui.play.shared_map import SharedMap
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import STRETCH
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import Look, Pen

_SHORT = {"GM's view": "GM", "Players' view": "Players", "Players' window": "Projector"}
_VIEWS = (
    ("GM's view", "eye", Audience.GM, "The whole truth. Not for the projector."),
    ("Players' view", "account-group", Audience.PLAYERS, "Only what they know."),
)


def background_of(game: SavedGame) -> Surface | None:
    """The map's picture. While it is held, no window need decode it."""
    with suppress(FileError):  # It is reported where the map is drawn.
        return decoded(content(game.save.pictures, game.state.board.background))
    return None


class GmScreen(Screen):
    """The GM's screen during play. It owns the session, and is its first client."""

    gestures = (
        ("Drag", "Move a token, or pan the map"),
        ("Space", "While dragging: set a waypoint"),
        ("Click", "Select, open, loot. Twice: attack"),
        ("Shift", "With a click or a drag: select several"),
        ("Right click", "The GM's say over anything"),
    )

    def __init__(self, app: App, game: SavedGame, *, testing: bool = False) -> None:
        """A game that is `testing` a map is thrown away, and leaving it goes back to the editor."""
        self.app = app
        self.game = game
        self.testing = testing
        self.session = Session(game, app.settings, app.report)
        self.session.wait_for = self._wait_for
        self._background = app.wait_for(partial(background_of, game), "Loading the picture")
        has_party = any(creature.side == "party" for creature in game.state.creatures)
        audience = Audience.PLAYERS if has_party else Audience.GM
        self.seat = Seat(app, self.session, THE_GM, audience, app.window, SharedMap(app))
        app.wait_for(self._prepare)
        self.title = self._named
        self.stage = Stage(self.seat)
        self.viewport = self.seat.viewport
        self.viewport.framing = worth_showing
        self.projector = Projector(app, self.session, self.seat.shared)
        self.sidebar = sidebar.Sidebar(self.stage)
        self.stage.inspect = partial(gm_menus.inspect, self.stage)
        self.open_file: Callable[[Path], object] = lambda path: None
        self._saving = Saving(app, self.seat, lambda path: self.open_file(path))
        self.more_options: list[Option] = []
        self._tool_rail = ToolRail(self.stage)
        self._outline: object = None
        self._last_focus: Square | None = None
        self._last_selected: str | None = None

    @property
    def _named(self) -> str:
        """The window's title."""
        name = self.seat.outlook.state.name
        return f"vtt: {name}" if name else "vtt"

    def _prepare(self) -> None:
        """Works out the first offers, and reads the library's entries that the first panels list."""
        self.seat.prepare(self.seat.outlook)
        with suppress(Exception):  # A ruleset's fault is met again, and reported, where the panels are drawn.
            self.seat.panels()

    def _wait_for(self, change: Action, title: str) -> None:
        """Changes the game behind the live windows. If that leads to another map, its picture is decoded there too."""
        before = self.session.step.state.board.background

        def work() -> None:
            change()
            if self.game.state.board.background != before:
                self._background = background_of(self.game)

        self.app.wait_for(work, title)

    def close(self) -> None:
        self.projector.pause()
        self.seat.shared.speaker.stop_music()
        if self.app.phones and not self.testing:
            self.app.phones.attach(None)
        self.game.save.close()  # `leave` has asked about steps that are not saved.

    def leave(self, go: Action) -> None:
        self._saving.leave(go)

    def dropped(self, path: Path) -> None:
        """A picture on a token becomes its portrait. Anything else is a file to open."""
        seat, pointer = self.seat, self.app.window.drop_point
        is_on_map = path.suffix.lower() in PICTURES and self.viewport.rect.collidepoint(pointer)
        token = self.viewport.token_at(seat.view, pointer) if is_on_map else None
        if token and seat.controls(token.name):
            choose_portrait(seat, token.name, path)
            return
        if self.testing:
            raise Refusal("This is a play-test. Go back to the editor (F5) to open a file.")
        name = "that file" if self.seat.may_be_watched else path.name
        choices = ("Open it", partial(self.leave, partial(self.open_file, path))), ("Cancel", nothing)
        self.app.window.open(Message(f"Open {name}?", "This game stays in its save.", choices))

    def library_changed(self) -> None:
        self.app.wait_for(self.game.restock, "Reading the library")

    def open_table(self, display: int | None = None) -> None:
        self.projector.open(display)
        self._look_behind_the_screen()

    def take_over_table(self) -> None:
        """Shows this game in the players' window and on the phones, if those are on already."""
        if self.projector.resume():
            self._look_behind_the_screen()
        if self.app.phones:
            from vtt.ui.play.phones.switch import attach

            attach(self.app.phones, self.seat)

    def _open_phones(self) -> None:
        from vtt.ui.play.phones.phones_dialog import PhonesDialog
        from vtt.ui.play.phones.switch import attach, switch_on

        if self.app.phones is None:
            attach(switch_on(self.app), self.seat)
        self.app.window.open(PhonesDialog(switch_on(self.app), self.seat))

    def _look_behind_the_screen(self) -> None:
        """Flips to the GM's view, if the players have a display of their own."""
        if not self.projector.windowed:  # With one display, the players may be looking at this window.
            self.seat.look_as(Audience.GM)

    def _lay_bare(self, go: Action) -> None:
        """Opens the editor, after asking if the players may be watching."""
        self.seat.show_secret("The editor shows the whole map, with every foe, trap and note.", go, "Open the editor")

    def tick(self, now: float) -> bool:
        self.seat.shared.tick(now)
        self.title = self._named
        if not self.app.window.waits and (notices := self.game.notices):
            self.app.window.open(Message("Your library", "\n".join(notices)))
            notices.clear()
        self._keep_action_in_view()
        table = self.projector.screen
        before = self._outline
        self._outline = (table.viewport.camera, table.viewport.fitted) if table else None
        return self.stage.tick(now) or before != self._outline

    def _keep_action_in_view(self) -> None:
        """Only what has just happened, or been selected, off the edge of the stage moves the camera."""
        seat = self.seat
        focus = seat.animation.focus
        square = focus if focus != self._last_focus else None
        if seat.selected and seat.selected != self._last_selected:
            square = seat.outlook.state[seat.selected].at
        self._last_focus = focus
        self._last_selected = seat.selected
        if square and not self.viewport.fitted and not self.viewport.rect.colliderect(self.viewport.rect_of(square)):
            self.viewport.look_at(centre(square))

    def stirring(self) -> Rect | None:
        return self.viewport.stirring()

    def draw_stage(self, pen: Pen, rect: Rect, now: float) -> None:
        handout = self.seat.update.handout
        if handout and self.seat.audience == Audience.PLAYERS:
            pen.fill(rect, BACKDROP)
            draw_handout(pen, rect, handout, content(self.game.save.pictures, handout.picture))
        else:
            self.stage.draw(pen, rect, now, partial(self._draw_on_map, pen))

    def _draw_on_map(self, pen: Pen) -> None:
        self.projector.draw_outline(pen, self.viewport)
        self._tool_rail.drawing.draw_sketch(pen)
        self.viewport.draw_zoom_buttons(pen)

    def draw_panels(self, pen: Pen, rect: Rect) -> Rect:
        self._draw_top_bar(pen, pen.cut(rect, "top", 46))
        self._draw_notices(pen, rect)
        edit = partial(self._lay_bare, partial(self.app.editing.edit_game, self.app, self.game))
        self._tool_rail.draw(pen, pen.cut(rect, "left", 48), None if self.testing else edit)
        with pen.attempt(side := pen.cut(rect, "right", sidebar.WIDTH)):
            self.sidebar.draw(pen, side)
        bar = pen.cut(rect, "bottom", action_bar.HEIGHT)
        pen.fill(bar, theme.PANEL)
        action_bar.draw_action_bar(pen, bar, self.seat)
        self._tool_rail.drawing.draw(pen, rect)
        with pen.attempt(Rect(0, 0, 0, 0)):
            self.stage.panels.draw_docked(pen, rect)
        draw_split_party(pen, rect, self.seat)
        if (turn := self.seat.outlook.turn) is None or turn.queue:  # Its room is kept, so that the map will not shift.
            strip = pen.cut(rect, "top", turn_strip.HEIGHT + 6)
            pen.fill(strip, BACKDROP)
            turn_strip.draw_turn_strip(pen, pen.inset(strip, 8, 3), self.seat)
        return rect

    def _draw_notices(self, pen: Pen, rect: Rect) -> None:
        """Cuts a strip from the top for each thing that lasts until the GM acts on it."""

        def strip(color: Rgb) -> list[Rect]:
            pen.fill(plate := pen.cut(rect, "top", 40), color)
            return pen.row(pen.inset(plate, 10, 4), STRETCH, 170, gap=10)

        if trouble := self._saving.trouble:
            words, button = strip(theme.WARNING)
            pen.button(button, "Save elsewhere…", self._saving.save_as)
            pen.text(f"Not being saved! Play goes on. {trouble}", words, bold=True)
        elif self.testing and self.game.save.path is None:
            words, button = strip(theme.CARD)
            pen.button(button, "Keep this game", self._saving.keep)
            pen.text("This is a play-test: what happens here is not saved.", words, color=theme.ACCENT, bold=True)
        if handout := self.seat.update.handout:
            words, button = strip(theme.CARD)
            pen.button(button, "Take it down", partial(self.seat.order, build.TAKE_DOWN), key="shift+j", look="primary")
            pen.text(f"The players see a handout{f': {handout.title}' if handout.title else '.'}", words, bold=True)

    def _draw_top_bar(self, pen: Pen, rect: Rect) -> None:
        seat = self.seat
        window = self.app.window
        gm = self.seat.audience == Audience.GM
        pen.fill(rect, theme.PANEL)
        pen.rule(rect, "bottom", SECRET if gm else theme.LINE, 3 if gm else 1)
        bar = pen.inset(rect, 6)
        menu = pen.cut(bar, "left", 36, 10)
        pen.button(menu, "", partial(self._open_menu, menu), icon="menu", name="Menu", key="f10", look="quiet")

        def button(name: str, icon: str, key: str, click: Action, hint: str = "", look: Look | None = None) -> None:
            label = _SHORT.get(name, name) if look else ""
            rect = pen.cut_button(bar, "right", label, icon)
            pen.button(rect, label, click, icon=icon, name=name, key=key, hint=hint, look=look or "quiet")

        button("Keys", "help-circle-outline", "? f1", lambda: window.open(KeySheet(window)))
        button(
            "Options",
            "cog",
            "ctrl+o",
            lambda: window.open(OptionsDialog(seat)),
            "Real dice, sound, text size and more.",
        )
        if not self.testing:
            label, hint = self.app.phones.summary if self.app.phones else "", "Lets each player use their own phone."
            lit: Look = "on" if label else "quiet"
            cell = pen.cut_button(bar, "right", label, "cellphone")
            pen.button(
                cell, label, self._open_phones, icon="cellphone", name="Phones", key="ctrl+p", hint=hint, look=lit
            )
        if table := self.projector.screen:
            controls = partial(window.open, ProjectorDialog(self.projector, seat))
            button("Players' window", "projector", "f2", controls, "Its camera, size and curtain.", "on")
            name, icon = ("Raise the curtain", "curtains") if table.curtain else ("Draw the curtain", "curtains-closed")
            button(name, icon, "f3", self.projector.flip_curtain, look="primary" if table.curtain else None)
        else:
            button("Players' window", "projector", "f2", self.open_table, "Opens it on the projector or TV.", "plain")
        for name, icon, audience, hint in _VIEWS:
            look: Look = "on" if audience == seat.audience else "quiet"
            button(name, icon, "", partial(seat.look_as, audience), f"{hint} V flips.", look)
        pen.hotkey("f4", self._flip_night, "Turn day to night, or night to day")
        pen.hotkey(MUTE_KEY, self._flip_mute, "Mute the sounds and the music")
        pen.hotkey("v", partial(seat.look_as, Audience.PLAYERS if gm else Audience.GM), "Flip between the two views")
        button("History", "history", "ctrl+h", lambda: window.open(Timeline(seat)))
        button("Redo", "redo", "y ctrl+y ctrl+shift+z", partial(seat.order, build.REDO))
        button("Undo", "undo", "z ctrl+z", partial(seat.order, build.UNDO))
        hint = "vtt plays this turn, whoever's it is, and ends it. A creature's menu has the same for it alone."
        is_crowded = bar.width < pen.px(600 if self.testing or self.game.state.next else 420)
        button("Play for me", "robot", "ctrl+enter", partial(seat.give, AUTO), hint, None if is_crowded else "quiet")
        if self.testing:
            back = partial(self._lay_bare, self.app.back) if self.game.save.path else self.app.back
            button("Back to the editor", "pencil", "f5", back, look="primary")
        elif onward := self.game.state.next:
            button(
                "Travel on",
                "map-marker-path",
                "",
                partial(travel_dialog.ask, seat, onward),
                "To the next map.",
                "plain",
            )
        cards.draw_whose_turn(pen, bar, seat, 19)

    def _open_menu(self, anchor: Rect) -> None:
        state = self.game.state
        seat = self.seat
        fighting = None if state.round else "No fight has started."
        options = [
            Option("Travel to another map…", partial(travel_dialog.choose_map, self.seat), "map-marker-path"),
            Option(
                "Show what was won", partial(travel_dialog.show_spoils, seat), "trophy", "Travelling on shows it too."
            ),
            Option(
                "Turn night to day" if state.board.dark else "Turn day to night",
                self._flip_night,
                "weather-sunny" if state.board.dark else "weather-night",
                "At night, creatures see only by lights and darkvision.",
                key="f4",
            ),
            Option("End the fight", partial(seat.order, build.END_FIGHT), "flag-checkered", disabled=fighting),
            Option(
                "Start a new fight",
                partial(seat.order, START),
                "sword-cross",
                disabled="One is on." if state.fighting else None,
            ),
            Option(
                "Save under another name…",
                self._saving.save_as,
                "content-save",
                "Every step is saved at once" + ("." if self.seat.may_be_watched else f", in {self.game.save.path}"),
            ),
            Option(
                "Hide the map's name" if state.show_name else "Show the map's name",
                self._flip_name,
                "tag-text",
                "In the players' heading.",
            ),
            *self.more_options,
            Option("Full screen", self.app.window.flip_full_screen, "fullscreen", key="f11"),
            Option(
                "Back to the editor" if self.testing else "Leave the game",
                partial(self.leave, self.app.back),
                "exit-to-app",
            ),
        ]
        self.app.window.open(Menu([*options, Option("Quit", self.app.quit, "power", key="ctrl+q")], anchor))

    def _flip_mute(self) -> None:
        self.seat.shared.speaker.flip_mute()
        self.app.window.confirm("The sound is off." if self.app.settings.muted else "The sound is on.")

    def _flip_night(self) -> None:
        self.seat.order(build.time_of_day(dark=not self.game.state.board.dark))

    def _flip_name(self) -> None:
        def flip(referee: GameReferee) -> None:
            referee.state = referee.state.but(show_name=not referee.state.show_name)

        verb = "Hide" if self.game.state.show_name else "Show"
        self.session.act(partial(self.game.amend, f"{verb} the map's name", flip))
