"""Battlezones for the tests. Unless a test says otherwise a roll is one d6, so `dice 4 3` is a lead of 1."""

from tests.table import table

AXE = {"name": "Axe", "kind": "melee", "damage": 3, "status": "Bleeding"}
BOW = {"name": "Bow", "kind": "ranged", "damage": 2}
DART = {"name": "Dart", "kind": "thrown", "damage": 2, "count": 2}
ZAP = {"name": "Zap", "kind": "spell", "damage": 1, "mana": 2}
FLASK = {"name": "Flask", "kind": "item", "damage": 2, "throwable": True}
TONIC = {"name": "Tonic", "kind": "item", "heal": 2}


def hero(name="Ann", at=(0, 0), **sheet):
    return {"name": name, "side": "party", "at": [*at], **sheet}


def foe(name="Orc", at=(0, 0), **sheet):
    return {"name": name, "side": "foes", "at": [*at], **sheet}


def battle(*creatures, grid=".... .... .... ....", dice="1d6", **keys):
    return table("aim", grid, creature=[*creatures], options={"dice": dice} if dice else {}, **keys)


def effects(game, name):
    return game.json["creatures"][name]["effects"]
