"""The key and the seats. They outlast the program in the data folder, and are never in a save."""

import secrets
from collections.abc import Collection
from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from vtt.engine.orders.refusal import Refusal
from vtt.files.folders import user_folder
from vtt.files.writing import replacing

_SEATS_KEPT = 64


def _new_key() -> str:
    return secrets.token_urlsafe(16)


def _file() -> Path:
    return user_folder() / "phones.json"


class Seating(BaseModel):
    """Who may join, and which phone holds which heroes. Each change is stored at once, and may raise FileError."""

    key: Annotated[str, Field(pattern=r"^[A-Za-z0-9_-]{22}$")] = Field(default_factory=_new_key)
    seats: dict[str, tuple[str, ...]] = {}
    """The names of each phone's heroes, by the random name that the phone gave itself."""
    host: str | None = None
    """The address that the GM last chose."""
    present: Annotated[set[str], Field(exclude=True)] = set()
    """The phones that have connected this evening. The seat of any other is kept, but only until someone wants it."""

    @classmethod
    def load(cls) -> "Seating":
        """A missing or spoilt file gives a new key, and no seats."""
        with suppress(OSError, ValueError):
            return cls.model_validate_json(_file().read_text("utf-8-sig"))
        return cls()

    def store(self) -> None:
        with replacing(_file()) as draft:
            draft.touch(0o600)
            draft.write_text(self.model_dump_json(indent=2), "utf-8")

    def holder(self, hero: str) -> str | None:
        return next((phone for phone, heroes in self.seats.items() if hero in heroes and phone in self.present), None)

    def claim(self, phone: str, hero: str) -> None:
        """Gives a phone a hero that nobody has."""
        if self.holder(hero) not in (None, phone):
            raise Refusal(f"Another player has {hero}.")
        self.assign(hero, phone)

    def assign(self, hero: str, phone: str) -> None:
        """Gives a phone a hero, whoever has it."""
        self._drop([hero])
        self.seats[phone] = (*self.seats.get(phone, ()), hero)
        self.seats = dict([*self.seats.items()][-_SEATS_KEPT:])
        self.store()

    def free(self, heroes: Collection[str]) -> None:
        self._drop(heroes)
        self.store()

    def renew(self) -> None:
        """Makes a new key. The seats go with the old one."""
        self.key, self.seats = _new_key(), {}
        self.store()

    def _drop(self, heroes: Collection[str]) -> None:
        left = {phone: tuple(name for name in held if name not in heroes) for phone, held in self.seats.items()}
        self.seats = {phone: held for phone, held in left.items() if held}
