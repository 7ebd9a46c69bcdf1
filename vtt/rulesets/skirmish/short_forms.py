"""The forms for a new creature and a new item."""

from vtt.engine.model.schema import Toml
from vtt.engine.model.short_forms import ShortForm

_FOE: Toml = {"max_hp": 10, "worth": 5}
_BODY = {"HP": "max_hp", "Skill": "atk def move"}
_SPOILS = {"Worth in XP": "worth"}
_PRICE = {"Price": "price"}

CREATURES = (
    ShortForm(
        "Fights up close",
        "sword",
        {**_FOE, "equipped": [{"name": "Claws", "kind": "melee", "bonus": 1}]},
        {**_BODY, "Weapon": "equipped.name equipped.bonus", "Cap on damage": "cap", **_SPOILS},
    ),
    ShortForm(
        "Shoots",
        "bow-arrow",
        {
            **_FOE,
            "equipped": [{"name": "Bow", "kind": "ranged", "bonus": 1, "range": 8}],
            "pack": [{"name": "Arrow", "count": 20}],
        },
        {**_BODY, "Weapon": "equipped.name equipped.bonus equipped.range", "Arrows": "pack.count", **_SPOILS},
    ),
    ShortForm(
        "Uses a power",
        "fire",
        {**_FOE, "talents": [{"name": "Blast", "ranks": 1, "damage": "2d6", "range": 5, "cooldown": 2}]},
        {
            **_BODY,
            "Power": "talents.name talents.damage",
            "Its reach": "talents.range talents.radius talents.cooldown",
            **_SPOILS,
        },
    ),
    ShortForm("Trades", "store", {"side": "neutral", "max_hp": 8, "stock": []}, {"HP": "max_hp", "Stock": "stock"}),
    ShortForm("Stands by", "account", {"side": "neutral", "max_hp": 6}, {"HP": "max_hp"}),
)
ITEMS = (
    ShortForm("Strikes", "sword", {"kind": "melee", "bonus": 2, "price": 10}, {"Attack bonus": "bonus", **_PRICE}),
    ShortForm(
        "Shoots",
        "bow-arrow",
        {"kind": "ranged", "bonus": 2, "range": 8, "price": 15},
        {"Attack bonus": "bonus", "Range": "range", **_PRICE},
    ),
    ShortForm("Protects", "tshirt-crew", {"kind": "armor", "bonus": 1, "price": 15}, {"Armor": "bonus", **_PRICE}),
    ShortForm("Heals", "bottle-tonic-plus", {"kind": "potion", "heal": "2d6", "price": 8}, {"HP": "heal", **_PRICE}),
    ShortForm(
        "Casts a spell",
        "script-text",
        {"kind": "scroll", "damage": "2d6", "range": 8, "mp": 2, "price": 30},
        {"Damage": "damage", "Its reach": "range radius", "MP": "mp", **_PRICE},
    ),
    ShortForm("Gives light", "torch", {"kind": "plain", "light": 5, "price": 1}, {"Squares lit": "light", **_PRICE}),
    ShortForm("Is carried", "sack", {"kind": "plain"}, {"Description": "description", **_PRICE}),
)
