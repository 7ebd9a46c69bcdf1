import pytest

from tests.files.save.saving import say
from tests.table import table


@pytest.fixture
def path(tmp_path):
    return tmp_path / "saves" / "game.vtt"


@pytest.fixture
def game(path):
    with table("skirmish", "A..G", save=path).game as opened:
        say(opened, "one")
        yield opened
