"""Makes a ruleset's offers and panels plain data, which could be sent as JSON to a screen that knows no rule."""

from dataclasses import replace

from vtt.engine.model.offers import Cell, Offer, Panel
from vtt.engine.orders.words import GM


def plain(offer: Offer) -> Offer:
    """The offer without its gait and area, which are functions. A screen gets their results: a `Route`, an `Intent`."""
    return replace(offer, gait=None, area=None) if offer.gait or offer.area else offer


def plain_panel(panel: Panel, *, gm: bool) -> Panel:
    """The panel with plain offers. A player gets only those that a creature would carry out."""

    def plain_cell(cell: Cell) -> Cell:
        offers = tuple(plain(offer) for offer in cell.offers if gm or offer.actor not in (GM, None))
        return cell if offers == cell.offers else replace(cell, offers=offers)

    return replace(panel, rows=tuple(tuple(map(plain_cell, row)) for row in panel.rows))
