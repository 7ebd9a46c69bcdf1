"""The map as a seat sees it, with all that shows the result of a click before it is made."""

from collections import Counter
from collections.abc import Callable
from functools import lru_cache, partial

import pygame
from pygame import Rect

from vtt.board.squares import Square, neighbours
from vtt.engine.mechanics.relations import squares_of
from vtt.engine.model.offers import Aim
from vtt.engine.model.view import Arrow, Mark, Shade, View
from vtt.engine.secrecy.outlook import Outlook
from vtt.render.effects.marks import Outline
from vtt.render.overlay import Overlay, Ping
from vtt.session.clicks import click_at, intent_at, marks_of
from vtt.session.hit_test import aims_at, described
from vtt.session.intents import Intent
from vtt.session.routes import Plan
from vtt.session.selection import flip_selected, select_side
from vtt.ui.play.map import cards
from vtt.ui.play.map.group_gestures import BoxSelect, GroupDrag
from vtt.ui.play.map.map_tools import MapStroke, MapTool
from vtt.ui.play.map.odds_card import draw_intent, draw_remarks
from vtt.ui.play.map.question_card import QuestionCard
from vtt.ui.play.map.token_drag import TokenDrag
from vtt.ui.play.map.walking_fog import WalkingFog
from vtt.ui.play.panels.ruleset_panels import Panels
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit.hit_regions import Action, Gesture, Pos, Spot
from vtt.ui.toolkit.widgets import Pen
from vtt.ui.viewport import Pan

_PING_SECONDS = 1.6


def _own_marks(outlook: Outlook, selected: str | None) -> tuple[Mark, ...]:
    """Those of the selected creature that the view does not show already."""
    marks = outlook.marks(selected) if selected else ()
    return tuple(mark for mark in marks if mark not in outlook.view.marks)


def _outlines(plan: Plan) -> list[Mark]:
    """A move's reach. Creatures and lone obstacles in it are taken in, or each would have a frame.

    It is white, since a ruleset may outline things in the party's colour.
    """
    taken = {square for creature in plan.state.creatures if creature.standing for square in squares_of(creature)}

    def whole(reach: frozenset[Square]) -> frozenset[Square]:
        beside = Counter(other for square in reach for other in neighbours(square))
        return reach | {square for square, count in beside.items() if count >= (4 if square in taken else 6)}

    return [Outline(whole(shade.squares), "plain" if shade.tone == "party" else shade.tone) for shade in plan.reach]


class Stage:
    """The map in a window.

    It draws a seat's view, and turns the pointer's clicks and drags into the session's terms.
    """

    def __init__(self, seat: Seat) -> None:
        self.seat = seat
        self.panels = Panels(seat)
        self.question = QuestionCard(seat)
        self.tool: MapTool | None = None
        self.miniatures = self.story_is_docked = False
        self.pan: Callable[[Pos], Gesture | None] = partial(Pan, seat.viewport)
        self.zoom: Callable[[float], object] = lambda notches: seat.viewport.zoom(notches, seat.window.pointer)
        self.inspect: Callable[[Pos], object] = lambda pos: None
        """A right click, or a click with nothing selected on no token."""
        self._plan: Plan | None = None
        self._stroll: Plan | None = None
        self._outlines = lru_cache(maxsize=1)(_outlines)
        self._midway = WalkingFog()
        self._marks_of = lru_cache(maxsize=1)(_own_marks)
        self._shared: object = None
        """What both windows show on the map, as it was at the last tick."""

    def use(self, tool: MapTool | None) -> None:
        self.tool = tool
        self.seat.armed = None

    def flip(self, tool: MapTool) -> None:
        self.use(None if self.tool and self.tool.name == tool.name else tool)

    def tick(self, now: float) -> bool:
        """Advances the animation. True if the map must be drawn again."""
        seat = self.seat
        shared = self.seat.shared
        animation = self.seat.animation
        if seat.gm:
            shared.selected = next(
                (h.name for h in seat.outlook.state.of_side("party") if h.name == seat.selected), None
            )
        reached = len(animation.waiting), animation.busy
        stirs = animation.advance(now, shared.settings.pace)
        if reached != (len(animation.waiting), animation.busy):
            seat.window.refresh()  # The log and the sheet keep step.
        before, self._shared = self._shared, (shared.measure, shared.chosen, self._pings(now))
        return stirs or before != self._shared or seat.viewport.painter.unfinished

    def _pings(self, now: float) -> tuple[Ping, ...]:
        ages = ((at, (now - began) / _PING_SECONDS) for at, began in self.seat.shared.pings)
        return tuple(Ping(at, max(age, 0)) for at, age in ages if age < 1)

    def draw(self, pen: Pen, rect: Rect, now: float, on_map: Action = lambda: None) -> None:
        """Draws the map and its cards. `on_map` draws what lies over the map but under the cards."""
        seat = self.seat
        window = self.seat.window
        viewport = self.seat.viewport
        view = seat.animation.dressed(seat.view)
        viewport.place(rect, view)
        spot = Spot(
            rect, click=self._click, other_click=self._other_click, drag=self._drag, wheel=self.zoom, previews=True
        )
        spot.eager = self.tool is not None
        pen.spot(spot)
        pointer = window.pointer if pen.hovered(rect) and rect.collidepoint(window.pointer) else None
        if pointer == seat.resting_at and not (seat.armed or self.tool):
            pointer = None
        is_free = not (self.tool or seat.animation.busy)
        intent = intent_at(seat, self.aims_at(pointer)) if pointer and is_free else None
        poses = seat.animation.poses(seat.view, partial(viewport.painter.place_of, view))
        midway = self._midway.view(seat.view, seat.animation, poses)
        poses |= self._midway.unnoticed
        if isinstance(window.gesture, TokenDrag):
            poses[window.gesture.name] = window.gesture.pose
        aims = seat.armed.aims if seat.armed and seat.armed.aims else ()
        stroll = self._move_to(pointer) if is_free and not intent else None
        pointed = self._pointer_marks(pointer, intent, stroll)
        blow = None if seat.animation.busy else seat.blow
        duel = (blow.who, blow.target) if blow else ()
        if blow and blow.origin and blow.who != blow.target:
            pointed += (Arrow((blow.origin, blow.at), "bad", dashed=True, between=(blow.who, blow.target)),)
        overlay = Overlay(
            marks=(*self._standing_marks(), *pointed),
            poses=poses,
            selected=seat.selected,
            group=frozenset(seat.group),
            targets=frozenset(
                aim for aim in (*aims, *duel, seat.looking_at) if isinstance(aim, str) and aim != seat.asked
            ),
            hover=viewport.square_at(pointer) if pointer and not intent else None,
            effects=(*seat.animation.effects(), *self._pings(now)),
            midway=midway,
            names=seat.shared.settings.names,
            miniatures=self.miniatures,
        )
        viewport.painter.flicker = seat.shared.settings.flicker
        viewport.draw(pen, view, overlay, now)
        self._draw_cards(pen, rect, view, now, on_map)
        # A plan's first mark is all of its reach, and a card by the pointer could not keep off that.
        seat.placing.mind(pointed if intent else pointed[1:])
        self._draw_by_pointer(pen, pointer, intent, stroll)
        pen.hotkey("escape", self._back_out, "Skip the animation, or back out")
        pen.hotkey("tab", seat.select_next, "Select the next who can act")
        pen.hotkey("shift+tab", partial(seat.select_next, -1))
        if seat.gm:
            pen.hotkey("ctrl+a", partial(select_side, seat), "Select the whole side")

    def _draw_cards(self, pen: Pen, rect: Rect, view: View, now: float, on_map: Action) -> None:
        seat = self.seat
        first = len(pen.layer.spots)
        on_map()
        involved = seat.selected, *((seat.blow.who, seat.blow.target) if seat.blow else ())
        seat.placing.begin(pen.inset(rect, 8), seat.window.pointer, view, involved)
        cards.draw_notices(pen, rect, seat, self._instruction())
        self.panels.draw_floating(pen, rect)
        seat.placing.reserve(spot.rect for spot in pen.layer.spots[first:])
        self.question.draw(pen, rect)
        cards.draw_cards(pen, seat, now, story_is_docked=self.story_is_docked)

    def _instruction(self) -> str:
        return self.seat.instruction or (self.tool.hint if self.tool else "")

    def aims_at(self, pos: Pos) -> tuple[Aim, ...]:
        """All that the thing under the pointer goes by, the likeliest first."""
        view, viewport = self.seat.view, self.seat.viewport
        return aims_at(view.board, viewport.point_at(pos), viewport.token_at(view, pos))

    def _back_out(self) -> None:
        if self.tool:
            self.tool = None
        else:
            self.seat.back_out()

    def _standing_marks(self) -> list[Mark]:
        """The marks that do not depend on the pointer."""
        seat = self.seat
        outlook = self.seat.outlook
        own = self._marks_of(outlook, seat.selected)
        threats = [Shade(outlook.threatened, "foes")] if seat.shows_threats else []
        squares = frozenset(aim for aim in (seat.armed and seat.armed.aims) or () if not isinstance(aim, str))
        aims = [Shade(squares, "good")] if squares else []
        stroll = None if isinstance(seat.window.gesture, TokenDrag) or seat.animation.busy else self._plain_move()
        return [
            *threats,
            *(self._outlines(stroll) if stroll else ()),
            *own,
            *aims,
            *seat.suggested,
            *seat.shared.measure,
            *seat.shared.chosen,
        ]

    def _armed_plan(self) -> Plan | None:
        """The path being chosen for an armed offer that takes one."""
        armed = self.seat.armed
        if not (armed and armed.gait and self.seat.choices):
            self._plan = None
        elif self._plan is None or self._plan.offer is not armed:
            self._plan = Plan(self.seat, armed)
        return self._plan

    def _plain_move(self) -> Plan | None:
        """The move that a plain click within reach gives the selected creature, if it is that one's turn."""
        seat = self.seat
        choices, turn = seat.choices, seat.outlook.turn
        if not choices or seat.armed or self.tool or seat.group or seat.update.awaits_answer:
            return None
        mover = choices.mover if turn is None or choices.name in turn.names else None
        if mover is None or mover.refusal or (turn is None and seat.token(choices.name).side != "party"):
            return None
        if self._stroll is None or self._stroll.offer is not mover:
            self._stroll = Plan(seat, mover)
        return self._stroll

    def _move_to(self, pointer: Pos | None) -> Plan | None:
        """That move, aimed at the square under the pointer, if that is within reach and a click means nothing else."""
        plan = self._plain_move()
        if not (plan and pointer) or self.seat.window.gesture:
            return None
        aims, square = self.aims_at(pointer), self.seat.viewport.square_at(pointer)
        is_taken = isinstance(aims[0], str) and self.seat.outlook.state[aims[0]].condition != "dead"
        if is_taken or square == plan.fixed[0] or square not in plan.reach[0].squares or intent_at(self.seat, aims):
            return None
        plan.aim(square)
        return None if plan.refusal else plan

    def _pointer_marks(self, pointer: Pos | None, intent: Intent | None, stroll: Plan | None) -> tuple[Mark, ...]:
        """The marks that show what a click or a drop would do here."""
        seat = self.seat
        gesture = self.seat.window.gesture
        if isinstance(gesture, MapStroke):
            return gesture.marks
        if isinstance(gesture, TokenDrag):
            return gesture.plan.route.marks if gesture.plan else ()
        if plan := self._armed_plan():
            plan.aim(seat.viewport.square_at(pointer) if pointer else plan.fixed[-1])
            return plan.route.marks
        if stroll:
            return stroll.route.marks[len(stroll.reach) :]
        return marks_of(seat.choices, intent) if intent and seat.choices else ()

    def _draw_by_pointer(self, pen: Pen, pointer: Pos | None, intent: Intent | None, stroll: Plan | None) -> None:
        seat = self.seat
        window = self.seat.window
        plan = self._plan if pointer else None
        if isinstance(window.gesture, TokenDrag):
            plan = window.gesture.plan
        square = seat.viewport.square_at(window.pointer)
        anchor = seat.viewport.rect_of(square).clip(Rect(window.pointer, (0, 0)).inflate(pen.px(90), pen.px(90)))
        if window.bubble or seat.animation.busy:
            return
        if plan:
            draw_remarks(pen, seat.placing, anchor, [plan.refusal] if plan.refusal else plan.warnings, "bad")
        elif pointer:
            things = described(seat.view, square, seat.viewport.point_at(pointer))
            if intent:
                target = next((t for t in seat.view.tokens if intent.odds and t.name == intent.odds.target), None)
                hp, health = (seat.outlook.hp_of(target), target.health or 0) if target else ("", 0)
                draw_intent(pen, seat.placing, anchor, intent, things, hp, health)
            elif seat.panel is None:
                warnings = stroll.warnings if stroll else []
                remarks = [*warnings, *self._pips_at(pointer), *things]
                draw_remarks(pen, seat.placing, None, remarks, "bad" if warnings else "plain")

    def _pips_at(self, pointer: Pos) -> list[str]:
        token = self.seat.viewport.token_at(self.seat.view, pointer)
        if token is None:
            return []
        pips = [f"{pip.label} (spent)" if pip.spent else pip.label for pip in token.pips if len(pip.label) > 1]
        return [f"{token.name}: {', '.join(pips)}"] if pips else []

    def _click(self) -> None:
        pointer = self.seat.window.pointer
        if self.question.waits:
            self.question.hurry()
        elif plan := self._armed_plan():
            plan.aim(self.seat.viewport.square_at(pointer))
            if pygame.key.get_mods() & pygame.KMOD_SHIFT:
                plan.fix()
            else:
                plan.commit()
        elif self._selects_several and (token := self.seat.viewport.token_at(self.seat.view, pointer)):
            flip_selected(self.seat, token.name)
        elif plan := self._move_to(pointer):
            plan.commit()
        elif not self.tool and not click_at(self.seat, self.aims_at(pointer)):
            self.inspect(pointer)

    @property
    def _selects_several(self) -> bool:
        return self.seat.gm and not (self.tool or self.seat.armed) and bool(pygame.key.get_mods() & pygame.KMOD_SHIFT)

    def _other_click(self) -> None:
        if self.tool or self.seat.armed:
            self.use(None)
        else:
            self.inspect(self.seat.window.pointer)

    def _drag(self, start: Pos, button: int) -> Gesture | None:
        """What a press begins: a tool's stroke, the drag of a token, or a pan."""
        seat = self.seat
        if button != pygame.BUTTON_LEFT:
            # A tool makes drags begin at the press, and the right click that puts it away must stay a click.
            if self.tool and button == pygame.BUTTON_RIGHT and start == seat.window.pointer:
                return None
            return self.pan(start)
        if self.tool:
            return self.tool.press(start) or self.pan(start)
        token = seat.viewport.token_at(seat.view, start)
        if self._selects_several:
            return BoxSelect(seat, start)
        if token and token.name in seat.group:
            return GroupDrag(seat, start)
        if token is None or not seat.controls(token.name):
            return self.pan(start)
        seat.select(token.name)
        assert seat.choices
        offer = seat.armed if seat.armed and seat.armed.gait else seat.choices.mover
        if offer is None and not seat.gm:
            return self.pan(start)
        seat.animation.skip()
        if token.side == "party":  # To pick up an unseen foe must not show in the players' window.
            seat.shared.skip()
        return TokenDrag(seat, token.name, Plan(seat, offer) if offer else None, start)
