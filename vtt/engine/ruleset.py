"""The interface between the engine and a combat system."""

from abc import abstractmethod
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from pydantic import JsonValue

from vtt.board.checked_types import LARGEST
from vtt.board.squares import Square, chebyshev
from vtt.engine.model.library import Library
from vtt.engine.model.offers import Offer, Panel, Row, Toggle, Turn
from vtt.engine.model.scale import Scale
from vtt.engine.model.schema import Entry, Toml
from vtt.engine.model.short_forms import ShortForm
from vtt.engine.model.state import C, Creature, I, Item, L, Ledger, State
from vtt.engine.model.traits import size_of
from vtt.engine.model.turn_queue import TurnQueue
from vtt.engine.model.view import Mark, Token
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.secrecy.perception import Perception

if TYPE_CHECKING:
    from vtt.engine.referees.referee import Referee


def plain_token(creature: Creature) -> Token:
    """Without the marks of a turn, so it also serves where there is no game: in a library or a draft."""
    return Token(
        name=creature.name,
        side=creature.side,
        at=creature.at,
        size=size_of(creature),
        color=creature.color,
        emblem=creature.emblem,
        picture=creature.picture,
        condition=creature.condition,
        health=creature.health,
        spread=creature.squares[1:],
    )


def _with_hp(creature: C, change: Callable[[int], int]) -> C:
    if not isinstance(hp := vars(creature).get("hp"), int):
        raise Refusal(f"{creature.name} has no HP. Change a value of the sheet instead.")
    return replace(creature, **{"hp": change(hp)})  # type: ignore[arg-type]  # Only the ruleset's own type has the key.


class Ruleset(Perception[C, I, L]):
    """A combat system, as the engine asks it things. It keeps nothing itself.

    A method that takes a `state` may be given one side's knowledge in place of the truth. There, unnoticed creatures
    are missing, unexplored squares are `Terrain.UNKNOWN`, and the ledger is the one that `public` made.
    """

    name: str
    title: str
    creature: type[C]
    item: type[I]
    ledger: type[L]
    verbs: Mapping[str, Callable[["Referee[C, I, L]", C, Words], None]]
    """A creature's orders, by their first words. Each reads all its words and makes its checks before it rolls."""
    any_time: frozenset[str] = frozenset()
    """The verbs that need neither a round nor the turn. One may still call `Referee.on_turn`."""
    commands: Mapping[str, Callable[["Referee[C, I, L]", Words], None]] = {}
    """The GM's orders in this ruleset."""
    shelves: Mapping[str, type[Entry]] = {}
    """What its libraries and maps hold besides items and creatures."""
    creature_forms: tuple[ShortForm, ...] = ()
    """What New creature offers. With none, it asks for the keys that the library's creatures have."""
    item_forms: tuple[ShortForm, ...] = ()
    new_map_options: Toml = {}
    """The options that the editor gives a new map."""
    crowd: int = 1
    """How many standing creatures or things a square holds."""
    climbs: bool = False
    """A creature may stand on a low obstacle."""
    has_loot: bool = False
    """The fallen keep what they carry, until it is `looted`."""
    unit: str = "squares"
    lenient: bool = False
    """Turn and speed are shown, never enforced: anyone may act at any time, before a fight too, and go any distance."""

    @abstractmethod
    def start(self, referee: "Referee[C, I, L]") -> None:
        """Begins a fight, not always the first. The round is already 1."""

    @abstractmethod
    def end(self, referee: "Referee[C, I, L]") -> None:
        """Ends the current turn, and calls `referee.next_round` when the round is over."""

    @abstractmethod
    def turn(self, state: State[C, I, L]) -> Turn:
        """Asked only once the fight has started."""

    @abstractmethod
    def offers(self, state: State[C, I, L], creature: C) -> Iterable[Offer]: ...

    @abstractmethod
    def choose(self, state: State[C, I, L], creature: C) -> str | None:
        """The built-in opponent's next order for a creature whose turn it is, from its side's knowledge."""

    @abstractmethod
    def rows(self, state: State[C, I, L], creature: C) -> Iterable[Row]: ...

    @abstractmethod
    def report(self, state: State[C, I, L], creature: C) -> dict[str, JsonValue]:
        """The sheet's numbers for `vtt run --json`."""

    def settle(self, referee: "Referee[C, I, L]") -> None:
        """Runs after every order, the GM's too: creatures may have been added, removed, moved or changed."""

    def take_damage(self, referee: "Referee[C, I, L]", creature: C, amount: int, remark: str) -> None:
        """Damage from the GM or a hazard, which no armor lessens. By default it comes off `hp`."""
        referee.hurt(_with_hp(creature, lambda hp: max(hp - amount, 0)), amount, remark=remark)

    def take_healing(self, referee: "Referee[C, I, L]", creature: C, amount: int) -> None:
        """Healing from the GM. By default it goes onto `hp`, up to any `max_hp`."""
        keys = vars(creature)
        after = _with_hp(creature, lambda hp: max(min(hp + amount, keys.get("max_hp") or LARGEST), hp))
        referee.heal(after, vars(after)["hp"] - keys["hp"])

    def weigh(self, referee: "Referee[C, I, L]", creature: C, verb: str, words: Words) -> None:
        """Plays the one attack roll that an order's odds are for."""
        self.verbs[verb](referee, creature, words)

    def addressees(self, state: State[C, I, L]) -> Mapping[str, str]:
        """Other names that a written order may begin with, such as a squad's, and the creature that takes it."""
        return {}

    def can_play(self, creature: C) -> bool:
        """Whether the built-in opponent has anything to play it with. If not, its turn waits for the GM."""
        return True

    def token(self, state: State[C, I, L], creature: C) -> Token:
        """Override it to add `pips` and `ready`."""
        return plain_token(creature)

    def max_hp(self, creature: C) -> int:
        """What its `health` is a share of. With 0, the screens show only a bar."""
        return vars(creature).get("max_hp") or 0

    def turn_left(self, state: State[C, I, L], hero: C) -> str:
        """What a `ready` hero has left of the turn, in a few words: `Move · Action`."""
        return "To act"

    def marks(self, state: State[C, I, L], selected: C | None, *, gm: bool) -> Iterable[Mark]:
        return ()

    def panels(self, state: State[C, I, L], library: Library, selected: C | None, *, gm: bool) -> Iterable[Panel]:
        return ()

    def threatened(self, state: State[C, I, L], creature: C) -> frozenset[Square]:
        """The squares that a creature could attack on its next turn."""
        return frozenset()

    def distance(self, a: Square, b: Square) -> int:
        return chebyshev(a, b)

    def map_scale(self, state: State[C, I, L]) -> Scale | None:
        """With one, rulers and paths read in its unit in place of `distance` and `unit`, and templates are round."""
        return None

    def initiative_order(self, state: State[C, I, L]) -> TurnQueue | None:
        """The order of turns, if the GM may change it. It must be the ledger's key `initiative`."""
        return None

    def recruits(self, library: Library) -> Mapping[str, Toml]:
        """The creatures that can be dropped on a map, each as a map's table without `name` and `at`."""
        return {entry.name: {"like": entry.name, "side": entry.side} for entry in library.all(self.creature)}

    def given(self, creature: C, item: I) -> C:
        """The creature once it carries the item."""
        raise Refusal(f"Creatures carry no items in {self.title}.")

    def looted(self, fallen: C, library: Library) -> tuple[C, tuple[I, ...]]:
        """The creature without all that can be taken from it, and those items."""
        return fallen, ()

    def toggles(self, library: Library, creature: C) -> Iterable[Toggle]:
        """Its real conditions. The GM's menu sets one of these in place of a marker of the same name."""
        return ()

    def travelled(self, traveller: C, *, rested: bool) -> C:
        """A party member as it arrives on another map."""
        return traveller

    def alerted(self, state: State[C, I, L]) -> State[C, I, L]:
        """For a simulation: both sides awake and aware of each other."""
        return state

    def entry_summary(self, entry: Entry) -> str | None:
        """A line of a library entry's numbers, for the GM's lists. With None, they show the keys that it sets."""
        return None

    def warnings(self, entry: Entry) -> Iterable[str]:
        """A sentence for each key of a creature, item or other entry that is accepted but has no effect."""
        return ()

    def empty_library(self) -> Library:
        return Library({"item": self.item, "creature": self.creature, **self.shelves})


Rules = Ruleset[Creature, Item, Ledger]
"""A ruleset as the engine and the screens see it. The registry is where one loses its own types."""
