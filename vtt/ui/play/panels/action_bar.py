"""The bar under the map: the selected creature's offers, and the end of the turn."""

from dataclasses import replace
from functools import partial
from itertools import islice

from pygame import Rect

from vtt.engine.model.offers import Offer
from vtt.engine.orders.dispatch import AUTO, START
from vtt.engine.orders.refusal import listed
from vtt.session.messages import EndTurn
from vtt.ui.dialogs.common import Menu, Option
from vtt.ui.play.panels.turn_strip import TypedInitiative
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import SMALL, Look, Pen

HEIGHT = 86
_NARROWEST = 54
_WIDEST = 190
"""An offer with a longer label goes under “More”."""
_LIT: dict[bool, Look] = {True: "on", False: "quiet"}


def draw_action_bar(pen: Pen, rect: Rect, seat: Seat) -> None:
    inner = pen.inset(rect, 8, 3)
    _draw_caption(pen, pen.cut(inner, "top", 22, 1), seat)
    pen.cut(inner, "bottom", 3)
    first = len(pen.layer.spots)
    _draw_ending(pen, inner, seat)
    if (name := seat.selected) and seat.may_lead(name):
        leads = seat.leader == name
        hint = f"The party follows {name}. Click to go alone." if leads else f"Have the party follow {name}."
        flip, look = partial(seat.flip_leader, name), _LIT[leads]
        cell = pen.cut(inner, "right", 54, 8)
        pen.button(cell, "Lead", flip, icon="flag-variant", hint=hint, key="ctrl+l", look=look, stacked=True)
    with pen.attempt(inner):
        _draw_offers(pen, inner, seat)
    for spot in pen.layer.spots[first:]:
        spot.caption = spot.rect.top - rect.top


def _draw_caption(pen: Pen, line: Rect, seat: Seat) -> None:
    """Whose buttons these are, and over the one that ends the turn, who can still act."""
    if seat.selected and seat.choices:
        token = seat.token(seat.selected)
        bare = replace(token, health=None, members=(), spent=False)
        pen.picture(seat.viewport.painter.portrait(bare, line.height), pen.cut_square(line, 5))
        pen.cut_text(line, token.name, 16, bold=True, gap=10)
        left = (seat.shown.turn_left(then) for then in seat.shown.view.tokens if then.name == token.name)
        pen.cut_text(line, next(left, ""), 14, theme.ACCENT, gap=16)
    waiting = seat.still_to_act
    if seat.animation.busy or waiting in ([], [seat.selected]):
        return
    key = "  (Tab)" if seat.window.has_keys else ""
    words = f"Still to act: {', '.join(waiting)}{key}"
    if pen.width(words, 14) > line.width:
        words = f"{len(waiting)} still to act{key}"
    cell = cut(line, "right", pen.width(words, 14) + pen.px(2))
    pen.text(words, cell, 14, theme.ACCENT if pen.hovered(cell) else theme.TEXT, align="right")
    pen.spot(Spot(cell, "Next to act", click=seat.select_next, hint="Selects the next who can still act."))


def _draw_offers(pen: Pen, inner: Rect, seat: Seat) -> None:
    offers = seat.offers
    if not offers:
        anyone = any(token.side == "party" for token in seat.outlook.view.tokens)
        words = "Click a hero to see its reach and what it can do."
        if not seat.gm and (turn := seat.shown.turn) and turn.side == "foes":
            words = "The GM plays this turn."
        if (question := seat.outlook.question) and not seat.animation.busy:
            words = f"Waiting for {question.who}."
        if seat.gm and not anyone:
            words = "Add the party and its foes with “Add a creature” (N), on the left."
        if seat.selected and not (creature := seat.outlook.state[seat.selected]).standing:
            words = f"{creature.name} is {creature.state}, and cannot act."
        pen.text(words, pen.inset(inner, 8, 0), color=theme.MUTED)
        return
    _draw_variants(pen, inner, seat, offers)
    buttons: dict[str, list[Offer]] = {}
    for index, offer in enumerate(offers):
        buttons.setdefault(offer.group or f"#{index}", []).append(offer)
    gap = pen.px(4)

    def width(group: list[Offer]) -> int:
        return max(pen.width(_label(group), SMALL) + pen.px(10), pen.px(_NARROWEST))

    groups = [*buttons.values()]
    shown = [group for group in groups if width(group) <= pen.px(_WIDEST)]
    more = pen.px(_NARROWEST)
    while shown and sum(width(group) + gap for group in shown) + (more if shown != groups else -gap) > inner.width:
        shown.pop()
    spare = inner.width - sum(width(group) + gap for group in shown) - (more if shown != groups else 0)
    padding = min(max(spare, 0) // max(len(shown), 1), pen.px(8))
    for group in shown:
        _draw_group(pen, cut(inner, "left", width(group) + padding, gap), seat, group, _label(group))
    if rest := [offer for group in groups if group not in shown for offer in group]:
        _draw_group(pen, cut(inner, "left", more), seat, rest, "More")


def _label(group: list[Offer]) -> str:
    return group[0].label if len(group) == 1 else group[0].group


def _draw_group(pen: Pen, rect: Rect, seat: Seat, group: list[Offer], label: str) -> None:
    first = group[0]
    alone = len(group) == 1 and label == first.label
    is_dim = all(offer.refusal for offer in group)
    # That the turn is spent says more than that some other door is far off.
    refused = [offer for offer in group if offer.spent] or group
    reasons = dict.fromkeys(offer.refusal or "" for offer in refused if is_dim)
    options = [Option(o.label, partial(seat.take, o), o.icon, o.hint, o.key, o.refusal) for o in group]
    pen.button(
        rect,
        label,
        options[0].action if alone else lambda: seat.window.open(Menu(options, rect)),
        icon="dots-horizontal" if label == "More" else first.icon if alone else first.group_icon or first.icon,
        hint=first.hint if alone else "\n".join([", ".join(offer.label for offer in group), *islice(reasons, 4)]),
        key=first.key if alone else "",
        look="on" if any(map(seat.is_armed, group)) else "plain",
        disabled=first.refusal if alone else None,
        stacked=True,
        faint=is_dim,
    )
    corner = pen.box(15, 15).move_to(topright=pen.inset(rect, 2).topright)
    if alone:
        pen.text(first.key.upper() if seat.window.has_keys else "", corner, 11, theme.FAINT, align="centre")
        return
    pen.icon("menu-up", corner, 16, theme.MUTED)
    for option in options:
        act = option.action if option.disabled is None else partial(seat.window.complain, option.disabled)
        pen.hotkey(option.key, act, option.label)


def _draw_variants(pen: Pen, inner: Rect, seat: Seat, offers: list[Offer]) -> None:
    """The switches, two to a column."""
    variants = [*dict.fromkeys(variant for offer in offers for variant in offer.variants)]
    for first in range(0, len(variants), 2):
        column = pen.cut(inner, "right", 40, 8)
        height = (column.height - pen.px(4)) // 2
        for each in variants[first : first + 2]:
            look: Look = "primary" if seat.variant == each else "plain"
            cell, flip = cut(column, "top", height, pen.px(4)), partial(seat.flip_variant, each)
            pen.button(cell, "", flip, icon=each.icon, name=each.label, hint=each.hint, key=each.key, look=look)


def _ask_for_results(seat: Seat) -> None:
    seat.window.open(TypedInitiative(seat))


def _draw_ending(pen: Pen, inner: Rect, seat: Seat) -> None:
    turn = seat.outlook.turn
    if not seat.gm and turn is not None and turn.side == "foes":
        return
    if turn is None:
        rect = pen.cut(inner, "right", 170, 8)
        pen.button(
            rect, "Roll initiative", partial(seat.order, START), icon="dice-multiple", key="enter", look="primary"
        )
        if seat.gm and seat.outlook.rules.initiative_order(seat.outlook.state):
            rect, hint = pen.cut(inner, "right", 90, 8), "Start the fight with the table's own results."
            ask = partial(_ask_for_results, seat)
            pen.button(rect, "Type results", ask, icon="form-textbox", hint=hint, key="shift+enter", stacked=True)
        return
    rect = cut(inner, "right", max(pen.button_width(turn.ends, "icon"), pen.px(130)), pen.px(8))
    waits = "A question must be answered first." if seat.update.awaits_answer else None
    hint = f"{listed(seat.still_to_act[:12], 'and')} can still act." if seat.still_to_act else ""
    end = partial(seat.send, EndTurn())
    pen.button(rect, turn.ends, end, icon="check-bold", hint=hint, key="enter", look="primary", disabled=waits)
    if seat.gm and seat.session.foes_wait:
        hint = "The built-in opponent plays this turn, but for the foes that you have taken over, and ends it."
        rect = pen.cut(inner, "right", 104, 8)
        pen.button(rect, "Play the foes", partial(seat.order, AUTO), icon="play", hint=hint, key="space", stacked=True)
