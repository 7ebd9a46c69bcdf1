"""How much a power does, as it grows with MP, with ranks and with MEC."""

from vtt.engine.model.dice import MOST_DICE, parse
from vtt.engine.model.events import Term, Terms
from vtt.engine.orders.refusal import Refusal
from vtt.rulesets.skirmish.content import Gear, Power, Talent
from vtt.rulesets.skirmish.sheet import Sheet


def grown(dice: str, growth: str | None, steps: int) -> str:
    """The dice with `growth` added so many times, as one roll. Raises Refusal if that is too many dice."""
    if not growth or steps <= 0:
        return dice
    extra = parse(growth)
    for group in extra.groups:
        sign = "+" if group.sign > 0 else "-"
        sides = group.sides or "F"
        if group.best:
            # Each step keeps the best of its own dice. The limit keeps the text short, and is refused below.
            dice += f"{sign}{group}kh" * min(steps, MOST_DICE)
        else:
            dice += f"{sign}{group.count * steps}d{sides}{'!' if group.explodes else ''}"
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
