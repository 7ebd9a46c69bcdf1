"""Users' text in an exported page of Markdown."""

import re

_MARKUP = re.compile(r"[\\`*\[\]<>|~#&$]|(?<!\w)_(?=\S)|(?<=\S)_|^[-+=]|(?<=:)/|(?<=www)\.|@")
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def escaped(text: str) -> str:
    """On one line, and such that it is shown as it was typed: never as markup, a link or HTML."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))
