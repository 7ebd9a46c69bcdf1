"""The forms for a new creature and a new item."""

from vtt import kit

_BODY = {"HP": "max_hp", "AC": "ac"}
_ATTACK = "attacks.name attacks.bonus attacks.damage"

CREATURES = (
    kit.ShortForm(
        "Fights",
        "sword",
        {"max_hp": 10, "ac": 12, "attacks": [{"name": "Sword", "bonus": 3, "damage": "1d6+1"}]},
        {**_BODY, "Attack": _ATTACK},
    ),
    kit.ShortForm(
        "Shoots",
        "bow-arrow",
        {"max_hp": 10, "ac": 12, "attacks": [{"name": "Bow", "bonus": 3, "damage": "1d6+1", "range": 80}]},
        {**_BODY, "Attack": f"{_ATTACK} attacks.range"},
    ),
    kit.ShortForm("Is a token", "account", {"max_hp": 10, "ac": 10}, _BODY),
)
ITEMS = (kit.ShortForm("Lies there", "sack", {}, {"Description": "description"}),)
