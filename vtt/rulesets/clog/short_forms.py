"""The forms for a new creature and a new item."""

from vtt.engine.model.schema import Toml
from vtt.engine.model.short_forms import ShortForm

_ARMED: Toml = {"weapon": {"name": "Blade", "odd": 2, "even": 3}}
_NERVE = {"Armor": "armor", "Nerve": "morale loyalty"}
_WEAPON = {"Weapon": "weapon.name weapon.odd weapon.even"}

CREATURES = (
    ShortForm("Fights alone", "sword", {"hp": 8, **_ARMED}, {"HP": "hp", **_NERVE, **_WEAPON}),
    ShortForm(
        "Fights as a team",
        "account-group",
        {"members": [4, 4, 4], **_ARMED},
        {"HP of each": "members", **_NERVE, **_WEAPON},
    ),
    ShortForm(
        "Shoots as a team",
        "bow-arrow",
        {"members": [3, 3, 3], "missile": {"name": "Bow", "odd": 1, "even": 2}},
        {"HP of each": "members", **_NERVE, "Missile": "missile.name missile.odd missile.even"},
    ),
    ShortForm("Stands by", "account", {"side": "neutral", "hp": 4}, {"HP": "hp"}),
)
ITEMS = (
    ShortForm("Heals", "bottle-tonic-plus", {"kind": "potion", "heal": "1d6"}, {"HP": "heal"}),
    ShortForm("Gives light", "torch", {"kind": "cargo", "light": 5}, {"Squares lit": "light"}),
    ShortForm("Is carried", "sack", {"kind": "cargo"}, {"Description": "description"}),
)
