"""The forms for a new creature and a new item."""

from vtt.engine.model.short_forms import ShortForm

_WEAPON = {"Weapon": "pack.name pack.damage"}

CREATURES = (
    ShortForm(
        "Fights up close",
        "sword",
        {"hp": 6, "fight": 1, "pack": [{"name": "Claws", "kind": "melee", "damage": "2"}]},
        {"HP": "hp", "Skill": "fight athletics mvmt", **_WEAPON},
    ),
    ShortForm(
        "Shoots",
        "bow-arrow",
        {"hp": 5, "shoot": 1, "pack": [{"name": "Bow", "kind": "ranged", "damage": "2"}]},
        {"HP": "hp", "Skill": "shoot athletics mvmt", **_WEAPON},
    ),
    ShortForm(
        "Casts a spell",
        "auto-fix",
        {"hp": 5, "academics": 2, "mana": 4, "pack": [{"name": "Bolt", "kind": "spell", "damage": "3", "mana": 1}]},
        {"HP": "hp", "Skill": "academics athletics mana", "Spell": "pack.name pack.damage pack.mana"},
    ),
    ShortForm("Stands by", "account", {"side": "neutral", "hp": 4}, {"HP": "hp"}),
)
ITEMS = (
    ShortForm("Strikes", "sword", {"kind": "melee", "damage": "2"}, {"Damage": "damage"}),
    ShortForm("Shoots", "bow-arrow", {"kind": "ranged", "damage": "2"}, {"Damage": "damage"}),
    ShortForm("Casts a spell", "auto-fix", {"kind": "spell", "damage": "3", "mana": 1}, {"Spell": "damage heal mana"}),
    ShortForm("Heals", "bottle-tonic", {"kind": "item", "heal": "3"}, {"HP": "heal"}),
    ShortForm("Is carried", "sack", {"kind": "item"}, {"Description": "description"}),
)
