"""What is remembered from one evening to the next, apart from games."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field

from vtt.engine.ruleset import Rules
from vtt.files.errors import FileError
from vtt.files.folders import BUNDLED_MAPS, user_folder
from vtt.files.writing import write_atomically
from vtt.rulesets import ruleset

_GAMES_NOTED, _MAPS_NOTED = 30, 12
_Extent = Annotated[int, Field(ge=200, le=16384)]
_Offset = Annotated[int, Field(ge=-65536, le=65536)]


class Settings(BaseModel):
    """This computer's preferences, kept in one file in the data folder."""

    text_size: Annotated[float, Field(ge=0.5, le=2)] = 1.0
    table_text_size: Annotated[float, Field(ge=0.5, le=2)] = 1.2
    """That of the players' window."""
    map_only: bool = False
    """The players' window has no panels, as for miniatures that stand on the screen."""
    pace: Annotated[float, Field(ge=0, le=4)] = 1.0
    """How long animations take: 0 is none."""
    flicker: bool = True
    """Lights waver, so a window with one in view is never quite idle."""
    names: bool = False
    """Every token has its name under it."""
    volume: Annotated[float, Field(ge=0, le=1)] = 0.6
    music_volume: Annotated[float, Field(ge=0, le=1)] = 0.3
    muted: bool = False
    autoplay: bool = True
    rules: str | None = None
    """The ruleset that was chosen last, for the next map that names none."""
    window: tuple[_Offset, _Offset, _Extent, _Extent] | None = None
    table_window: tuple[_Offset, _Offset, _Extent, _Extent] | None = None
    """Where the players' window was, when it was not full screen."""
    displays: list[tuple[int, int, int, int]] | None = None
    """Where the displays were, when the windows' places were noted."""
    table_display: int | None = None
    miniatures: bool = False
    inches: dict[str, Annotated[float, Field(ge=5, le=480)]] = {}
    """Pixels to an inch, by display."""
    games: list[Path] = []
    """The saves that were played last, the latest first."""
    maps: list[Path] = []
    """The maps that were opened or saved last, the latest first."""
    last_folder: Path | None = None
    folders: dict[str, Path] = {}
    """Where a file was last chosen, by the suffix that was asked for."""

    @classmethod
    def load(cls) -> "Settings":
        """A missing or spoilt file costs only the settings."""
        try:
            return cls.model_validate_json((user_folder() / "settings.json").read_bytes())
        except (OSError, ValueError):
            return cls()

    @property
    def chosen_rules(self) -> Rules | None:
        """None too if it is no longer installed."""
        with suppress(ValueError):
            return ruleset(self.rules) if self.rules else None
        return None

    def note_game(self, path: Path) -> None:
        self.games = [*dict.fromkeys((path.resolve(), *self.games))][:_GAMES_NOTED]
        self.store()

    def note_map(self, path: Path) -> None:
        """Only the GM's own are noted, and the next file is then looked for beside it."""
        path = path.resolve()
        if path.suffix == ".toml" and not path.is_relative_to(BUNDLED_MAPS.resolve()):
            self.maps = [*dict.fromkeys((path, *self.maps))][:_MAPS_NOTED]
            self.last_folder = self.folders[".toml"] = path.parent
            self.store()

    def store(self) -> None:
        with suppress(FileError, ValueError):
            write_atomically(user_folder() / "settings.json", self.model_dump_json(indent=2).encode())
