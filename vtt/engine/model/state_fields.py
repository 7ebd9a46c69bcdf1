"""What becomes of each field of `State` in the players' knowledge, and when the party changes maps.

A new field is listed in one set of each group, and in `files/save/parts.py`. A test fails until it is.
"""

PUBLIC = frozenset({"known", "remembered", "round", "met", "real_dice", "veiled", "handout"})
"""The players' knowledge has these as they are."""
REBUILT = frozenset({"name", "board", "creatures", "items", "ledger", "fielded", "secrets"})
"""It has its own version of these, which `secrecy/knowledge.py` works out."""
SECRET = frozenset(
    {
        "shelves", "fog", "elsewhere", "source", "digest", "identity", "show_name", "next", "letters", "harmed", "seed",
        "draws",
    }
)  # fmt: skip
"""It has only the defaults of these."""

OF_THE_TABLE = frozenset({"seed", "draws", "real_dice", "veiled", "handout", "secrets"})
"""These go with the party from map to map."""
REARRANGED = frozenset({"creatures", "elsewhere", "met", "round"})
"""`campaign.py` works these out anew."""
OF_THE_MAP = frozenset(
    {
        "name", "board", "known", "items", "remembered", "ledger", "shelves", "fog", "source", "digest", "identity",
        "show_name", "next", "fielded", "letters", "harmed",
    }
)  # fmt: skip
"""These stay behind, and are there again when the party returns."""
