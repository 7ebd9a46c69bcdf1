"""How a ruleset has a new creature or item asked for."""

from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.model.schema import Toml


@dataclass(frozen=True)
class ShortForm:
    """One thing that a new creature or item may do, and the few keys that this takes. The others are under More."""

    label: str
    """`Shoots`, `Heals`."""
    icon: str
    table: Toml
    """The table that it begins as, without a name or a place. A creature is a foe unless this has a `side`."""
    lines: Mapping[str, str]
    """The keys of each line, parted by spaces, by its label. `attacks.damage` is a key of the first of `attacks`.

    The name, and a creature's side and size, come first without being listed.
    """
