"""The players' window. All that it draws comes from the players' outlook, and it has no control of the GM's."""

from functools import lru_cache, partial

import pygame
from pygame import Rect, Surface

from vtt.board.squares import Square, chebyshev
from vtt.engine.model.events import Announced
from vtt.engine.model.view import Token, View
from vtt.render.palette import BACKDROP
from vtt.render.picture_cache import content
from vtt.ui.dialogs.handout_page import draw_handout
from vtt.ui.map_extent import drawn, worth_showing
from vtt.ui.play.map import cards, map_tools
from vtt.ui.play.map.stage import Stage
from vtt.ui.play.map.story_card import dock_story
from vtt.ui.play.panels import action_bar
from vtt.ui.play.panels.sheet_panel import draw_heading, draw_party, draw_rows, sheet_rows
from vtt.ui.play.panels.split_party import draw_split_party
from vtt.ui.play.phones.code import draw_invitation, draw_small_invitation
from vtt.ui.play.projector.glide import Glide
from vtt.ui.play.projector.recap_panel import RecapPanel
from vtt.ui.play.projector.roster import draw_roster
from vtt.ui.play.projector.table_camera import CameraDrag, TableCamera
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Action
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.screen import Screen
from vtt.ui.toolkit.widgets import Pen

RULER_INCHES = 6
_IN_THE_FIGHT = 6
"""Squares from a foe."""
_Button = tuple[str, str, bool, Action]
"""Its name and icon, whether it is on, and what a click does."""


def draw_blank_curtain(pen: Pen, rect: Rect) -> None:
    pen.fill(rect, BACKDROP)
    pen.icon("dice-d20-outline", rect, 120, theme.CARD)


class TableScreen(Screen):
    """The screen in the players' window: a client of the session that plays the whole party."""

    title = "vtt: the players' window"
    least_room = 900, 500

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.stage = Stage(self.seat)
        self.viewport = self.seat.viewport
        self.viewport.framing = self._whole_map
        self.recap = RecapPanel(self.seat)
        self.camera = TableCamera(self.viewport)
        self.stage.pan = partial(CameraDrag, self.camera, self.viewport, pulls=True)
        self.stage.zoom = lambda notches: None
        self.stage.inspect = lambda pos: seat.shared.ping(self.viewport.point_at(pos))
        self.curtain = self.shows_ruler = self._shows_sheet = False
        self.picture: Surface | None = None
        """Shown on the curtain."""
        self._framed: object = None
        self._as_framed = self.viewport.camera, seat.window.size
        self._last_camera = self.viewport.camera
        self._size = seat.window.size
        self._glide = Glide(self.viewport)
        self._opening: Announced | None = None
        """What was read aloud before anything had happened on this map."""
        self._focus_when_invited: set[Square | None] = set()
        """Where the action has been since the phones' code came up. Once it has moved, the code is small."""
        self._scaled = lru_cache(maxsize=1)(pygame.transform.smoothscale)

    def close(self) -> None:
        self.seat.leave()

    @property
    def has_way_back(self) -> bool:
        return not self.curtain and bool(self._shows_sheet or self._is_in_the_middle)

    @property
    def _is_covered(self) -> bool:
        return self.curtain or self.seat.update.handout is not None

    @property
    def _is_in_the_middle(self) -> bool:
        return bool(self.stage.tool or self.seat.armed or self.seat.panel)

    def tick(self, now: float) -> bool:
        self.seat.shared.tick(now)
        self.stage.miniatures = self.seat.shared.settings.miniatures
        before = self._last_camera
        stirs = self.stage.tick(now)
        if self._framed:
            self.camera.follow(self.seat.focus)
        self._last_camera = self.viewport.camera
        return not self._is_covered and (stirs or before != self.viewport.camera or bool(self.viewport.gliding))

    def stirring(self) -> Rect | None:
        return None if self._is_covered else self.viewport.stirring()

    def draw_panels(self, pen: Pen, rect: Rect) -> Rect:
        address = self.seat.shared.invitation
        self._focus_when_invited = self._focus_when_invited | {self.seat.animation.focus} if address else set()
        if address and not self._is_code_small:
            draw_invitation(pen, rect, address)
        self.stage.story_is_docked = False
        if self.seat.shared.settings.map_only:
            self._shows_sheet = False  # Its button goes with the bar.
        if self._is_covered or self.seat.shared.settings.map_only:
            return rect
        seat = self.seat
        bar = pen.cut(rect, "bottom", action_bar.HEIGHT + 4)
        pen.fill(bar, theme.PANEL)
        side = pen.inset(cut(bar, "left", bar.width * 37 // 100), 10, 2)
        self.recap.draw(pen, side)
        action_bar.draw_action_bar(pen, pen.inset(bar, 0, 2), seat)
        top = pen.cut(rect, "top", 44)
        pen.fill(top, theme.PANEL)
        top = pen.inset(top, 10, 5)
        self._draw_buttons(pen, top)
        cards.draw_whose_turn(pen, top, seat, 24)
        draw_roster(pen, rect, seat)
        draw_split_party(pen, rect, seat)
        self.stage.panels.draw_docked(pen, rect)
        self._dock_the_opening(pen, rect)
        return rect

    @property
    def _is_code_small(self) -> bool:
        return len(self._focus_when_invited) > 1 and not self._is_covered

    def _dock_the_opening(self, pen: Pen, rect: Rect) -> None:
        """The opening words stay long, so they hide none of the map. Later ones float, so as not to move it."""
        animation = self.seat.animation
        is_opening = animation.cards and (animation.focus is None or animation.cards[0] is self._opening)
        if is_opening and not self.stage.miniatures:
            self._opening = animation.cards[0]
            self.stage.story_is_docked = dock_story(pen, rect, self.seat, self._opening)

    def _draw_buttons(self, pen: Pen, top: Rect) -> None:
        """The tools lose their labels only where the buttons would take more than half of the bar."""
        stage, seat, panels = self.stage, self.seat, self.stage.panels
        tools: list[_Button] = [
            (tool.name, icon, bool(stage.tool and stage.tool.name == tool.name), partial(stage.flip, tool))
            for tool, icon in ((map_tools.ping(seat), "map-marker-radius"), (map_tools.ruler(seat), "ruler"))
        ]
        threats = partial(setattr, seat, "shows_threats", not seat.shows_threats)
        tools.append(("Threats", "sword-cross", seat.shows_threats, threats))
        sheet = partial(setattr, self, "_shows_sheet", not self._shows_sheet)
        buttons: list[_Button] = [*tools, ("Sheet", "card-account-details", self._shows_sheet, sheet)]
        buttons += [(each.title, each.icon, panels.is_open(each), partial(panels.flip, each)) for each in panels.all]
        is_crowded = sum(pen.button_width(name, icon) for name, icon, _, _ in buttons) > top.width // 2
        for index, (name, icon, on, click) in enumerate(buttons):
            label = "" if is_crowded and index < len(tools) else name
            rect = pen.cut_button(top, "right", label, icon)
            pen.button(rect, label, click, icon=icon, name=name, look="on" if on else "quiet")

    def draw_stage(self, pen: Pen, rect: Rect, now: float) -> None:
        view = self.seat.view
        shown = self.seat.update.scene, view.board.size
        camera, size = self._as_framed
        if size != pen.window.size and camera == self.viewport.camera and self.camera.mode != "Locked":
            # A new window may learn its true size, or its display's scale, only after its first frame.
            self.viewport.fit()
            self._framed = None
        if self._framed and size == pen.window.size:
            self.camera.make_way(rect)
        has_narrowed, is_resized = rect.width < self.viewport.rect.width, rect.size != self.viewport.rect.size
        self.viewport.place(rect, view)
        if has_narrowed and self._framed == shown and not self._holds_still:
            self.camera.follow(self._action())  # A panel or the phones' code may have come over the party.
        if self._framed != shown and not self._is_covered:
            self._framed = shown
            self._glide.cut()
            self._frame_map()
            self._as_framed = self.viewport.camera, pen.window.size
        if not (self._is_covered or self._holds_still) and (is_resized or not self.seat.animation.busy):
            self._frame_fight()
        settings = self.seat.shared.settings
        if self._is_covered or settings.miniatures or pen.window.press or pen.window.size != self._size:
            self._glide.cut()
        self._size = pen.window.size
        self.viewport.place(rect, view)
        self._glide.advance(now, settings.pace)
        if self.curtain:
            self._draw_curtain(pen, rect)
        elif handout := self.seat.update.handout:
            pen.fill(rect, BACKDROP)
            draw_handout(pen, rect, handout, content(self.seat.pictures, handout.picture))
        else:
            self.stage.draw(pen, rect, now, partial(self._draw_sheet, pen, rect))
            if self._is_code_small and (address := self.seat.shared.invitation):
                draw_small_invitation(pen, self.seat.placing, address)
            if self._shows_sheet and not self._is_in_the_middle:
                pen.hotkey("escape", partial(setattr, self, "_shows_sheet", False))
        if self.shows_ruler and self.camera.inch:
            self._draw_ruler(pen, rect, self.camera.inch)

    def _whole_map(self, view: View) -> Rect:
        """Of a map of zones, only what the party knows. Under miniatures it must not change as they explore."""
        follows = view.crowd > 1 and not self.seat.shared.settings.miniatures
        return worth_showing(view) if follows else Rect((0, 0), view.board.size)

    @property
    def _holds_still(self) -> bool:
        """The map must not jump under a drag or miniatures, and a map of zones is always whole."""
        seat, settings = self.seat, self.seat.shared.settings
        return bool(seat.window.gesture or settings.miniatures or seat.view.crowd > 1)

    def _frame_map(self) -> None:
        view = self.seat.view
        known = worth_showing(view).move_to(center=drawn(view.board).center)
        self.camera.frame(self._action(), None if self.seat.shared.settings.miniatures else known, zones=view.crowd > 1)

    def _frame_fight(self) -> None:
        outlook = self.seat.outlook
        standing = [t for t in self.seat.view.tokens if t.condition == "standing" and t.side != "neutral"]
        is_on = not outlook.exploring and any(token.side == "foes" for token in standing)
        squares = [square for token in standing for square in (token.at, *token.spread)] if is_on else []
        if squares:
            self.camera.frame_fight(squares, (outlook.state.round, outlook.turn and outlook.turn.label))
        elif outlook.exploring and self.camera.leave_fight():
            self.viewport.place(self.viewport.rect, self.seat.view)
            self._frame_map()

    def _action(self) -> Square | None:
        """The square to open on: that of a hero in a fight, or else of the GM's selected hero, or else of any."""
        tokens = self.seat.view.tokens
        foes = [token.at for token in tokens if token.side == "foes" and token.condition == "standing"]

        def remoteness(hero: Token) -> tuple[bool, bool, bool]:
            fights = any(chebyshev(hero.at, foe) <= _IN_THE_FIGHT for foe in foes)
            return hero.condition == "dead", not fights, hero.name != self.seat.shared.selected

        hero = min((token for token in tokens if token.side == "party"), key=remoteness, default=None)
        return hero.at if hero else None

    def _draw_sheet(self, pen: Pen, rect: Rect) -> None:
        """Draws the sheet, if it is open. It is cut from the rectangle, so that the cards keep clear of it."""
        if not self._shows_sheet:
            return
        plate = pen.inset(pen.cut(rect, "right", 330), 8)
        seat = self.seat
        inner = pen.inset(plate, 10)
        pen.card(plate)
        if seat.on_sheet:
            draw_heading(pen, pen.cut(inner, "top", 48, 2), seat, seat.token(seat.on_sheet, seat.shown))
        with pen.scrolled("sheet", inner) as column:
            if seat.on_sheet:
                draw_rows(pen, column, sheet_rows(seat.shown, seat.on_sheet), None)
            else:
                draw_party(pen, column, seat)

    def _draw_curtain(self, pen: Pen, rect: Rect) -> None:
        if self.picture is None:
            draw_blank_curtain(pen, rect)
            return
        pen.fill(rect, BACKDROP)
        pen.picture(self._scaled(self.picture, self.picture.get_rect().fit(rect).size), rect)

    def _draw_ruler(self, pen: Pen, rect: Rect, inch: float) -> None:
        ruler = Rect(0, 0, round(inch * RULER_INCHES), pen.px(70))
        ruler.center = rect.center
        pen.fill(ruler, theme.ACCENT)
        for mark in range(1, RULER_INCHES):
            pen.fill(Rect(ruler.x + round(mark * inch) - 1, ruler.y, 2, pen.px(24)), theme.ON_ACCENT)
        words = f"{RULER_INCHES} inches, or {RULER_INCHES * 2.54:.1f} cm"
        size = min(18, 17 * ruler.width / pen.width(words, 18, True))
        pen.text(words, ruler.move(0, pen.px(10)), size, theme.ON_ACCENT, bold=True, align="centre")
