"""How much a power does, as it grows with MP, with ranks and with MEC."""

from vtt.engine.model.dice import MOST_DICE, parse, without_comment
from vtt.engine.model.events import Term, Terms
from vtt.engine.orders.refusal import Refusal
from vtt.rulesets.skirmish.content import Gear, Power, Talent
from vtt.rulesets.skirmish.sheet import Sheet


def grown(dice: str, growth: str | None, steps: int) -> str:
    """The dice with `growth` added so many times, as one roll. Raises Refusal if that is too many dice."""
    if not growth or steps <= 0:
        return dice
    dice, extra = without_comment(dice), parse(growth)
    if extra.formula or any(group.keep for group in extra.groups):
        # Each step is rolled by itself. The limit keeps the text short, and is refused below.
        dice += f"+({without_comment(growth)})" * min(steps, MOST_DICE)
    else:
        for group in extra.groups:
            dice += f"{group.sign * group.count * steps:+}d{group.sides or 'F'}{'!' if group.explodes else ''}"
        dice += f"{extra.bonus * steps:+}" if extra.bonus else ""
    try:
        parse(dice)
    except ValueError as error:
        raise Refusal(f"That is too much power: {error}.") from None
    return dice


def dice_of(power: Power, dice: str, extra_mp: int = 0) -> str:
    """Its damage or healing, as it grows with MP or with ranks."""
    if isinstance(power, Talent):
        return grown(dice, power.per_rank, power.rank - 1)
    return grown(dice, power.per_mp, extra_mp) if isinstance(power, Gear) else dice


def boost(user: Sheet, power: Power) -> Terms:
    return (Term(user.mec, "MEC"),) if isinstance(power, Gear) and power.kind == "gadget" else ()
