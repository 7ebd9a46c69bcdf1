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
