"""Plain pieces with round numbers, so that a rule's test does not lean on the library."""

from tests.table import table

SWORD = {"name": "Sword", "kind": "melee"}
MAUL = {"name": "Maul", "kind": "great"}
BOW = {"name": "Bow", "kind": "ranged", "range": 8}
SHIELD = {"name": "Shield", "kind": "shield", "bonus": 1}
MAIL = {"name": "Mail", "kind": "armor", "bonus": 3}
ARROWS = {"name": "Arrow", "kind": "ammo", "count": 5}
TONIC = {"name": "Tonic", "kind": "potion", "heal": "6"}
SPARK = {"name": "Spark", "kind": "scroll", "mp": 1, "range": 6, "damage": "2", "per_mp": "3"}
NEXT_ROUND = ("end", "end")


def skirmish(drawing, **keys):
    return table("skirmish", drawing, **keys)


def fighter(**keys):
    return {"max_hp": 40, "equipped": [SWORD], **keys}


def archer(**keys):
    return {"max_hp": 40, "equipped": [BOW], "pack": [ARROWS], **keys}


def dummy(**keys):
    return {"max_hp": 40, **keys}


def toxin(magnitude, **keys):
    return {"name": "Toxin", "magnitude": magnitude, **keys}
