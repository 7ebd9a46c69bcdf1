"""The forms for a new creature and a new item."""

from vtt.engine.model.short_forms import ShortForm

_BODY = {"Damage-points": "hp", "Skill": "dexterity coordination", "Body": "armor move"}

CREATURES = (
    ShortForm(
        "Fights up close",
        "sword",
        {"hp": 15, "dexterity": 15, "coordination": 10, "attacks": [{"name": "Claws", "damage": "1d6"}]},
        {**_BODY, "Attack": "attacks.name attacks.damage attacks.per_turn"},
    ),
    ShortForm(
        "Shoots",
        "bow-arrow",
        {"hp": 12, "dexterity": 15, "coordination": 10, "attacks": [{"name": "Bow", "damage": "1d6", "range": 10}]},
        {**_BODY, "Attack": "attacks.name attacks.damage attacks.range"},
    ),
    ShortForm("Stands by", "account", {"side": "neutral", "hp": 10}, {"Damage-points": "hp"}),
)
ITEMS = (
    ShortForm(
        "Strikes", "sword", {"kind": "weapon", "damage": "1d8"}, {"Attack": "damage per_turn range", "Gold": "worth"}
    ),
    ShortForm("Protects", "shield", {"kind": "armor", "armor": 1}, {"Adds": "armor defense", "Gold": "worth"}),
    ShortForm("Heals", "bottle-tonic-plus", {"kind": "potion", "heal": "2d6"}, {"Restores": "heal", "Gold": "worth"}),
    ShortForm("Is carried", "diamond-stone", {"kind": "valuable"}, {"Description": "description", "Gold": "worth"}),
)
