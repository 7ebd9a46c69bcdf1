"""The forms for a new creature. Nobody carries items in this ruleset."""

from vtt.engine.model.short_forms import ShortForm

_BODY = {"Endurance": "endurance", "Fighting": "prowess precision reflexes", "Wits": "awareness discretion"}

CREATURES = (
    ShortForm("Fights up close", "sword", {"prowess": 2}, _BODY),
    ShortForm(
        "Shoots",
        "bow-arrow",
        {"precision": 2, "abilities": [{"name": "Shot", "speed": "attack", "range": 10, "damage": "1"}]},
        {**_BODY, "Attack": "abilities.name abilities.damage abilities.range"},
    ),
    ShortForm("Stands by", "account", {"side": "neutral", "endurance": 2}, {"Endurance": "endurance"}),
)
