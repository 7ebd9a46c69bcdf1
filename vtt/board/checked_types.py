"""The checked scalars that maps, libraries and saves are made of. They are strict: `true` never becomes 1."""

import unicodedata
from typing import Annotated

from pydantic import AfterValidator, Field, StrictBool, StringConstraints

LARGEST = 1_000_000
LONGEST_TEXT = 100_000

Flag = StrictBool
Whole = Annotated[int, Field(strict=True, ge=-LARGEST, le=LARGEST)]
Count = Annotated[int, Field(strict=True, ge=0, le=LARGEST)]
Positive = Annotated[int, Field(strict=True, ge=1, le=LARGEST)]
Text = Annotated[str, StringConstraints(strict=True, max_length=LONGEST_TEXT)]
Name = Annotated[
    str,
    StringConstraints(strict=True, strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(lambda name: unicodedata.normalize("NFC", name)),
]
Color = Annotated[str, StringConstraints(strict=True, pattern=r"^#[0-9a-fA-F]{6}$")]


def with_hyphens(text: str) -> str:
    """A minus sign or an en dash, which word processors put in, as the hyphen that numbers are read with."""
    return text.replace("\N{MINUS SIGN}", "-").replace("\N{EN DASH}", "-")


def folded(name: str) -> str:
    """A name as it is compared: letter case, spacing and the way an accent was typed do not matter."""
    return " ".join(unicodedata.normalize("NFKC", name).casefold().split())
