"""A ruleset's offers and panels as a phone's buttons. With no hover and no undo, an order is explained first."""

from functools import partial

from vtt.engine.model.offers import Cell, Offer
from vtt.engine.orders.words import Order
from vtt.phones.buttons import Choice, Data
from vtt.phones.phone import Phone, Popup
from vtt.session.clicks import intent_at
from vtt.session.client import is_whole
from vtt.session.odds_words import figures_of, in_words
from vtt.session.sheet_changes import sheet_changes

_TARGETS = 6
_EXPLAINED = 14
"""In a longer menu, what each choice would change is not worked out."""


def _needs_more(offer: Offer) -> bool:
    """Whether to take it only begins an order."""
    aims = offer.aims
    has_one_square = aims is not None and len(aims) == 1 and not isinstance(aims[0], str)
    return bool(offer.gait or offer.asks or offer.anywhere or (aims is not None and not has_one_square))


def _choice(phone: Phone, offer: Offer, *, explained: bool = True) -> Choice:
    changes = sheet_changes(phone, offer.order()) if explained and is_whole(offer) and not offer.refusal else ""
    hint = "\n".join(filter(None, (offer.hint, changes)))
    return Choice(offer.label, partial(phone.choose, offer), offer.icon, hint, offer.refusal)


def _open_menu(phone: Phone, title: str, text: str, offers: list[Offer], drops: tuple[Order, ...] = ()) -> None:
    whole = [*map(phone.as_offered, offers)]
    if len(whole) == 1 and not (text or drops) and (whole[0].refusal or _needs_more(whole[0])):
        phone.choose(whole[0])
        return
    choices = [_choice(phone, offer, explained=len(whole) <= _EXPLAINED) for offer in whole]
    choices += [Choice(order.text.capitalize(), partial(phone.give, order)) for order in drops]
    phone.dialog = Popup(title, text, tuple(choices))


def action_bar(phone: Phone) -> list[Data]:
    """A button for each offer, or for each group of them, and a switch for each variant."""
    groups: dict[str | int, list[Offer]] = {}
    for index, offer in enumerate(phone.offers):
        groups.setdefault(offer.group or index, []).append(offer)
    bar = []
    for first, *rest in groups.values():
        offers = [first, *rest]
        label, icon = (first.group, first.group_icon or first.icon) if rest else (first.label, first.icon)
        refusal = first.refusal if all(offer.refusal for offer in offers) else None
        choice = Choice(label, partial(_open_menu, phone, label, "", offers), icon or "circle-medium", "", refusal)
        bar.append(phone.buttons.add(choice, "bar", *(offer.order() for offer in offers)))
    for variant in dict.fromkeys(variant for offer in phone.offers for variant in offer.variants):
        switch = Choice(variant.label, partial(phone.flip_variant, variant), variant.icon)
        bar.append(phone.buttons.add(switch, "variant") | {"on": variant == phone.variant})
    return bar


def targets_of(phone: Phone, armed: Offer) -> list[Data]:
    """The nearest creatures that the armed offer can be aimed at, each with its odds. An attack lists foes first.

    An area's odds wait for a tap: to work out six of them would hold up every screen.
    """
    state, targets = phone.outlook.state, []
    names = [aim for aim in armed.aims or () if isinstance(aim, str) and aim in state]
    if armed.direct or armed.area:
        names.sort(key=lambda name: state[name].side != "foes")
    for name in names[:_TARGETS]:
        intent = None if armed.area else intent_at(phone, (name, state[name].at))
        odds = in_words(figures_of(intent.odds)[:1]) if intent and intent.odds else ""
        targets.append(phone.buttons.add(Choice(name, partial(phone.aim_at, name), hint=odds), "target"))
    return targets


def panels_of(phone: Phone) -> list[Data]:
    return [
        {
            "title": panel.title,
            "icon": phone.buttons.icon(panel.icon),
            "beckons": panel.beckons,
            "ruled": panel.docked,
            "rows": [[_cell(phone, cell) for cell in row] for row in panel.rows if row],
        }
        for panel in phone.panels()
    ]


def _cell(phone: Phone, cell: Cell) -> Data:
    """What could be dragged on the laptop is a menu here."""
    offers = [offer for offer in cell.offers if offer.actor in phone.heroes]
    offered = [offer.order() for offer in offers]
    drops = tuple(dict.fromkeys(o for _, o in cell.drops if o.actor in phone.heroes and o not in offered))
    icon = cell.icon or ("check-bold" if cell.struck else "")
    data: Data = {"text": cell.text, "icon": phone.buttons.icon(icon), "tone": cell.tone, "heading": cell.heading}
    if offers or drops or cell.hint:
        title = cell.text or (offers[0].label if offers else "")
        hint = "" if any(offer.hint == cell.hint for offer in offers) else cell.hint
        menu = partial(_open_menu, phone, title, hint, offers, drops)
        data["id"] = phone.buttons.name(lambda _: menu(), title, cell.hint, offered, drops)
    return data | {"acts": bool(offers or drops), "slot": bool(cell.slot)}


def dialog_of(phone: Phone) -> Data | None:
    if (dialog := phone.dialog) is None:
        return None
    buttons, key = phone.buttons, ("dialog", dialog.title, dialog.text)
    return {
        "title": dialog.title,
        "text": dialog.text,
        "choices": [buttons.add(phone.from_dialog(c), *key, c.hint, n) for n, c in enumerate(dialog.choices)],
        "words": dialog.takes_words and buttons.name(partial(phone.say, dialog.takes_words), *key),
    }
