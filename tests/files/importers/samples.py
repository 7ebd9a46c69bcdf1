"""Small made-up files of each format, and what must hold of any imported board."""

from dataclasses import replace

from vtt.board.geometry import steps_across
from vtt.board.paths import Gait, flood
from vtt.board.squares import FOUR_WAYS, manhattan, neighbours


def spots(*points):
    return [{"x": x, "y": y} for x, y in points]


def universal(walls=(), doors=(), size=(6, 6), origin=(0, 0), **more):
    return {
        "resolution": dict(zip(("map_origin", "map_size"), spots(origin, size), strict=True)),
        "line_of_sight": [spots(*wall) for wall in walls],
        "portals": [{"bounds": spots(*door), "position": {"x": 0, "y": 0}, "closed": True} for door in doors],
        **more,
    }


def watabou(door=1):
    return {
        "title": "The  Vault",
        "story": "Long sealed.",
        "rects": [{"x": x, "y": y, "w": w, "h": w} for x, y, w in [(0, 0, 1), (-3, -1, 3), (-4, 0, 1), (-7, -1, 3)]],
        "doors": [{"x": 0, "y": 0, "type": 3}, {"x": -4, "y": 0, "type": door}],
        "notes": [{"text": "A <b>key</b>.", "ref": 1, "pos": {"x": -5.5, "y": -0.5}}],
        "columns": spots((-2, 0)),
        "water": spots((-7, -1), (-8, -1), (-4, 0), (40, 40)),
    }


def donjon(door=1 << 17):
    listed = {"row": 1, "col": 2, "desc": "Oak Door"}
    contents = {"summary": "Rats", "detail": {"monster": ["3 x Rat", "--", "Treasure: 2 cp"]}}
    return {
        "cells": [[16] * 7, [16, 2, 4 | door, 2, 4 | 1 << 23, 16, 0], [16] * 7, [0] * 7],
        "rooms": [
            None,
            {"id": 1, "row": 1, "col": 1, "doors": {"east": [listed]}, "contents": contents},
            {"id": 2, "row": 1, "col": 3, "doors": {"west": [listed]}},
        ],
        "settings": {"name": "Rat Run", "n_rows": 3, "n_cols": "6"},
        "details": {"history": "Dug by rats.", "special": None},
    }


def reached(board, start, *, opening=False):
    """By straight steps, and if `opening`, through each door that an order aimed at the next square would mean."""

    def cost(a, b):
        door = board.door_towards(a, b) if opening else None
        now = board.with_door(replace(door, open=True)) if door else board
        return 1 if now.has_room(b) and now.passes(a, b) else None

    return set(flood(Gait(budget=10_000, cost=cost), start).costs)


def leads_somewhere(board, door):
    if door.at:
        return sum(board[beside] in ".~+" for beside in neighbours(door.at, FOUR_WAYS)) >= 2
    opened = board.with_door(replace(door, open=True))
    steps = [(a, b) for a, b in steps_across(door.line) if manhattan(a, b) == 1 and board.has_room(a)]
    when_shut, when_open = ([each.has_room(b) and each.passes(a, b) for a, b in steps] for each in (board, opened))
    return any(when_open) and not any(when_shut)
