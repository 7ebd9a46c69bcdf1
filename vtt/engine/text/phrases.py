"""Small pieces of English, for the log, hints and refusals."""


def plural(count: int, noun: str) -> str:
    """`1 round`, `3 rounds`"""
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"


def capitalised(text: str) -> str:
    """Its other letters stay as they are, since names may be among them."""
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    """With a capital and a full stop."""
    return f"{capitalised(text)}."


def percent(chance: float) -> str:
    """A chance as a percentage. What is not certain is never rounded to a certainty."""
    if 1e-12 < chance < 0.005:
        return "<1%"
    if 0.995 <= chance < 1 - 1e-9:
        return ">99%"
    return f"{chance:.0%}"
