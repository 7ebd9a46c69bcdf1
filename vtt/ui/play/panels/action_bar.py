"""The bar under the map: the selected creature's offers, and the end of the turn."""

from functools import partial

from pygame import Rect

from vtt.engine.model.offers import Offer
from vtt.engine.orders.dispatch import AUTO, START
from vtt.session.messages import EndTurn
from vtt.ui.dialogs.common import Menu, Option
from vtt.ui.play.panels.turn_strip import TypedInitiative
from vtt.ui.play.seat import Seat
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import cut
from vtt.ui.toolkit.widgets import SMALL, Look, Pen

HEIGHT = 72
_NARROWEST = 62
_WIDEST = 132
_LIT: dict[bool, Look] = {True: "on", False: "quiet"}


def draw_action_bar(pen: Pen, rect: Rect, seat: Seat) -> None:
    inner = pen.inset(rect, 8, 7)
    _draw_ending(pen, inner, seat)
    if (name := seat.selected) and seat.may_lead(name):
        leads = seat.leader == name
        hint = f"The party follows {name}. Click to go alone." if leads else f"Have the party follow {name}."
        flip, look = partial(seat.flip_leader, name), _LIT[leads]
        cell = cut(inner, "right", pen.px(54), pen.px(8))
        pen.button(cell, "Lead", flip, icon="flag-variant", hint=hint, key="ctrl+l", look=look, stacked=True)
    with pen.attempt(inner):
        _draw_offers(pen, inner, seat)


def _draw_offers(pen: Pen, inner: Rect, seat: Seat) -> None:
    offers = seat.offers
    if not offers:
        anyone = any(token.side == "party" for token in seat.outlook.view.tokens)
        words = "Drag a token to move it. Click one to see what it can do."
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
    groups = [*buttons.values()]
    gap = pen.px(4)
    if len(groups) > (fits := max(inner.width // (pen.px(_NARROWEST) + gap), 1)):
        groups = [*groups[: fits - 1], [offer for group in groups[fits - 1 :] for offer in group]]
    labels = [_label(group) for group in groups]
    widths = [min(max(pen.width(label, SMALL) + pen.px(14), pen.px(_NARROWEST)), pen.px(_WIDEST)) for label in labels]
    squeeze = min((inner.width - gap * len(groups)) / sum(widths), 1)
    for group, label, width in zip(groups, labels, widths, strict=True):
        _draw_group(pen, cut(inner, "left", int(width * squeeze), gap), seat, group, label)


def _label(group: list[Offer]) -> str:
    if len(group) == 1:
        return group[0].label
    return group[0].group if group[0].group and all(offer.group == group[0].group for offer in group) else "More"


def _draw_group(pen: Pen, rect: Rect, seat: Seat, group: list[Offer], label: str) -> None:
    first = group[0]
    alone = len(group) == 1
    options = [Option(o.label, partial(seat.take, o), o.icon, o.hint, o.key, o.refusal) for o in group]
    pen.button(
        rect,
        label,
        options[0].action if alone else lambda: seat.window.open(Menu(options, rect)),
        icon="dots-horizontal" if label == "More" else first.icon if alone else first.group_icon or first.icon,
        hint=first.hint if alone else ", ".join(offer.label for offer in group),
        key=first.key if alone else "",
        look="on" if any(map(seat.is_armed, group)) else "plain",
        disabled=first.refusal if alone else None,
        stacked=True,
        faint=all(offer.refusal for offer in group),
    )
    corner = Rect(rect.right - pen.px(17), rect.y + pen.px(2), pen.px(15), pen.px(15))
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
        column = cut(inner, "right", pen.px(40), pen.px(8))
        height = (column.height - pen.px(4)) // 2
        for each in variants[first : first + 2]:
            look: Look = "primary" if seat.variant == each else "plain"
            cell, flip = cut(column, "top", height, pen.px(4)), partial(seat.flip_variant, each)
            pen.button(cell, "", flip, icon=each.icon, name=each.label, hint=each.hint, key=each.key, look=look)


def _ask_for_results(seat: Seat) -> None:
    seat.window.open(TypedInitiative(seat))


def _draw_ending(pen: Pen, inner: Rect, seat: Seat) -> None:
    turn = seat.outlook.turn
    if not seat.gm and turn is not None and turn.side != "party":
        return
    if turn is None:
        rect = cut(inner, "right", pen.px(170), pen.px(8))
        pen.button(
            rect, "Roll initiative", partial(seat.order, START), icon="dice-multiple", key="enter", look="primary"
        )
        if seat.gm and seat.outlook.rules.initiative_order(seat.outlook.state):
            rect, hint = cut(inner, "right", pen.px(90), pen.px(8)), "Start the fight with the table's own results."
            ask = partial(_ask_for_results, seat)
            pen.button(rect, "Type results", ask, icon="form-textbox", hint=hint, key="shift+enter", stacked=True)
        return
    rect = cut(inner, "right", max(pen.button_width(turn.ends, "icon"), pen.px(130)), pen.px(8))
    waits = "A question must be answered first." if seat.update.awaits_answer else None
    pen.button(
        rect, turn.ends, partial(seat.send, EndTurn()), icon="check-bold", key="enter", look="primary", disabled=waits
    )
    if seat.gm and seat.session.foes_wait:
        hint = "The built-in opponent plays this turn, but for the foes that you have taken over, and ends it."
        rect = cut(inner, "right", pen.px(104), pen.px(8))
        pen.button(rect, "Play the foes", partial(seat.order, AUTO), icon="play", hint=hint, key="space", stacked=True)
