"""A phone's view, in named parts. Every word and pixel of it comes from the players' outlook."""

from functools import partial
from itertools import groupby

from vtt.engine.model.dice import faces_of
from vtt.engine.model.events import Announced, Event, Fell, Healed, Hurt, Noted, Rolled, Walked
from vtt.engine.model.offers import Row
from vtt.engine.orders.dispatch import START
from vtt.engine.orders.refusal import listed
from vtt.engine.text.phrases import capitalised
from vtt.phones.buttons import Choice, Data
from vtt.phones.clients import Hero, PhoneClients
from vtt.phones.images import as_jpeg, camera_for, icon_picture
from vtt.phones.menus import action_bar, dialog_of, panels_of, targets_of
from vtt.phones.phone import Phone
from vtt.phones.server import Part
from vtt.phones.tap_preview import standing_marks
from vtt.render.overlay import Overlay
from vtt.session.client import awaited_by
from vtt.session.senders import WHOLE_PARTY

_PAGES_OWN_ICONS = (
    *("map", "card-account-details", "script-text", "account-group", "plus", "minus", "crosshairs-gps", "close"),
    *("check-bold", "backspace-outline", "dice-multiple", "stairs", "image"),
)


def quick_parts(name: str, clients: PhoneClients, *, paused: bool) -> dict[str, Part]:
    """What the phone of that name must show at once after a tap."""
    phone = clients.phones[name]
    buttons = phone.buttons
    buttons.icons = dict.fromkeys(_PAGES_OWN_ICONS)
    parts: dict[str, Part] = {
        "screen": "play" if phone.hero else "pick",
        "moment": buttons.moment,
        "paused": paused,
        "party": [_member(name, hero, clients) for hero in clients.heroes],
    }
    if phone.hero:
        is_here, handout = phone.selected is not None, phone.update.handout
        parts |= {
            "head": _head(phone, clients),
            "cancel": buttons.name(lambda _: phone.cancel(), "cancel"),
            "recentre": buttons.name(lambda _: setattr(phone, "panned_to", None), "recentre"),
            "card": _card(phone),
            "armed": [phone.armed.label, phone.armed.group] if phone.armed else [],
            "ending": _ending(phone, clients),
            "question": _question(phone),
            "dialog": dialog_of(phone),
            "opened": phone.panel,
            "log": [*map(_line, phone.events)],
            "handout": handout and {"title": handout.title, "text": handout.text},
            "handout picture": phone.images.handout(handout.picture) if handout else None,
            "map": _map(phone) if is_here else None,
        }
    return parts | _icons(phone)


def slow_parts(phone: Phone) -> dict[str, Part]:
    """The rest, which only a step changes. It may follow a few frames later."""
    panels = panels_of(phone) if phone.selected else []
    rows = phone.sheet() if phone.hero else []
    health = next((f"{row.label} {row.value}" for row in rows if row.key == "hp"), "")
    return {"bar": action_bar(phone), "sheet": _sheet(rows), "health": health, "panels": panels} | _icons(phone)


def _icons(phone: Phone) -> dict[str, Part]:
    return {f"icon {icon}": icon_picture(icon) for icon in phone.buttons.icons}


def _member(name: str, hero: Hero, clients: PhoneClients) -> Data:
    phone, token = clients.phones[name], hero.token
    add, is_mine, turn = phone.buttons.name, hero.holder == name, phone.outlook.turn
    has_turn = turn is not None and token.name in turn.names
    return {
        "name": token.name,
        "portrait": phone.images.portrait(token),
        "health": token.health,
        "holder": "me" if is_mine else "other" if hero.holder else None,
        "remark": _remark(hero, clients) if has_turn or hero.place is not None or token.condition != "standing" else "",
        "claim": add(lambda _: clients.claim(name, token.name), "claim", token.name),
        "show": add(lambda _: phone.show_hero(token.name), "show", token.name) if is_mine else None,
        "leave": add(lambda _: clients.give_up(name, token.name), "leave", token.name) if is_mine else None,
    }


def _remark(hero: Hero, clients: PhoneClients) -> str:
    if hero.place is not None:
        return hero.place or "elsewhere"
    if hero.token.condition != "standing":
        return hero.token.condition
    return "done" if hero.holder and clients.is_done(hero) else ""


def _head(phone: Phone, clients: PhoneClients) -> Data:
    outlook = phone.outlook
    turn, question, number = outlook.turn, outlook.question, outlook.preview.state.round
    label = turn.label if turn else "Before the fight"
    is_up = (phone.hero in turn.names if turn else outlook.rules.lenient) and not phone.is_done
    if phone.selected is None:
        label, is_up = "Waiting on another map", False
    elif question:
        is_up = _is_asked(phone)
        label = f"{question.who} {'rolls' if question.dice else 'decides'}" if is_up else f"Waiting for {question.who}"
    elif phone.is_done and turn:
        others = clients.awaited()
        label = f"Waiting for {listed(others, 'and')}" if others else "Everyone is done"
    elif turn and turn.queue and turn.names == (phone.hero,):
        label = "Your turn"
    return {
        "hero": phone.hero,
        "away": phone.selected is None,
        "label": label,
        "tone": "up" if is_up else turn.side if turn and not question and not phone.is_done else None,
        "round": f"Round {number}" if number and phone.selected else "",
    }


def _is_asked(phone: Phone) -> bool:
    """A question for the party, or for one who is no hero, is anyone's to answer."""
    question = phone.question
    return question is not None and (question.who in phone.heroes or not WHOLE_PARTY.plays(question.who, phone.outlook))


def _question(phone: Phone) -> Data | None:
    question = phone.question
    if question is None or phone.selected is None or not _is_asked(phone):
        return None
    dice = question.dice
    return {
        "who": question.who,
        "prompt": question.prompt,
        "choices": [{"id": phone.answering(choice), "label": capitalised(choice)} for choice in question.choices],
        "dice": dice and {"id": phone.answering(None), "count": dice.count, "faces": [*faces_of(dice.sides)]},
    }


def _card(phone: Phone) -> Data | None:
    """What is being chosen: the tapped spot, or else the offer that waits for one."""
    if prospect := phone.prospect:
        return {
            "title": prospect.title,
            "figures": prospect.figures,
            "warnings": prospect.warnings,
            "notes": prospect.notes,
            "go": (name := phone.confirmation(prospect)) and {"id": name, "label": prospect.verb},
        }
    if armed := phone.armed:
        title = f"{armed.label.removesuffix('…')}: tap {awaited_by(armed)}"
        return {"title": title, "notes": [armed.hint], "targets": targets_of(phone, armed)}
    return None


def _ending(phone: Phone, clients: PhoneClients) -> Data | None:
    turn, add = phone.outlook.turn, phone.buttons.add
    if phone.selected is None:
        return None
    if turn is None:
        is_needed = not phone.outlook.rules.lenient
        return add(Choice("Roll initiative", partial(phone.order, START), "dice-multiple")) | {"primary": is_needed}
    # One who falls on their own turn must still be able to end it.
    if not any(name in turn.names for name in phone.heroes) and (turn.names or turn.side != "party"):
        return None
    if turn.side == "party" and not clients.awaited(but=phone):
        return add(Choice(turn.ends, partial(clients.end_turn, phone), "check-bold")) | {"primary": True}
    if phone.is_done:
        return add(Choice("Not done", partial(clients.mark_done, phone, False), "undo"))
    return add(Choice("Done", partial(clients.mark_done, phone, True), "check-bold")) | {"primary": True}


def _sheet(sheet: list[Row]) -> list[Data]:
    return [
        {"title": section, "rows": [{"label": row.label, "value": row.value, "why": row.why} for row in rows]}
        for section, rows in groupby(sheet, key=lambda row: row.section)
    ]


def _line(event: Event) -> Data:
    tone = "plain"
    match event:
        case Hurt() | Fell():
            tone = "bad"
        case Healed():
            tone = "good"
        case Walked() | Rolled():
            tone = "muted"
        case Noted() | Announced():
            tone = event.tone
    return {"text": event.text, "tone": tone, "heading": isinstance(event, Announced) and not event.lasting}


def _map(phone: Phone) -> Part:
    if phone.frame is None or phone.selected is None:
        return None
    view, images, spot, prospect, armed = phone.view, phone.images, phone.spot, phone.prospect, phone.armed
    camera = camera_for(view, phone.frame, phone.panned_to or images.place_of(view, phone.selected))
    own = (mark for mark in phone.outlook.marks(phone.selected) if mark not in view.marks)
    aims = (*((armed.aims or ()) if armed else ()), *(spot.aims[:1] if spot and prospect and prospect.go else ()))
    overlay = Overlay(
        marks=(*own, *((*prospect.reach, *prospect.marks) if prospect and prospect.marks else standing_marks(phone))),
        selected=phone.selected,
        targets=frozenset(aim for aim in aims if isinstance(aim, str)),
        hover=spot.square if spot and not (prospect and prospect.marks) else None,
    )
    surface = phone.renderer.draw(view, camera, overlay)
    corners = *camera.to_board((0, 0)), *camera.to_board(camera.size)
    return lambda: {"picture": as_jpeg(surface), "corners": corners}
