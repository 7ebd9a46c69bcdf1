"""A field of battle on which everyone has a sword, unless the test says otherwise."""

from tests.table import table

SWORD = {"name": "Sword", "odd": 2, "even": 3}
BOW = {"name": "Bow", "odd": 1, "even": 4, "bands": [3, 6, 12], "mishap": 20}


def team(*members, **keys):
    return {"members": [*members] or [6, 6, 6], **keys}


def field(drawing, **keys):
    for sign in {sign for sign in drawing if sign.isupper() and sign != "T"}:
        sheet = {"weapon": SWORD, **keys.get(sign, {})}
        keys[sign] = {key: value for key, value in sheet.items() if value is not None}
    return table("clog", drawing, **keys)


def close(game, *orders, dice):
    """Writes the orders and plays the round, which must roll exactly these faces. The first is the initiative."""
    game.game.rolled.clear()
    game.play(*orders, f"dice {dice}", "end")
    assert game.game.rolled == [int(face) for face in dice.split()]
