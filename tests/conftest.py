import os
import shutil
from pathlib import Path

import pytest

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads the settings and libraries of whoever runs it, or writes among their saves."""
    monkeypatch.setenv("VTT_HOME", str(tmp_path / "home"))


@pytest.fixture
def brawl(tmp_path, monkeypatch):
    """Installs the example ruleset as another package would, through an entry point."""
    package = tmp_path / "site" / "brawl-1.0.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Metadata-Version: 2.1\nName: brawl\nVersion: 1.0\n")
    (package / "entry_points.txt").write_text("[vtt.rulesets]\nbrawl = brawl:RULESET\n")
    shutil.copy(Path(__file__).with_name("examples") / "brawl.py", package.parent)
    monkeypatch.syspath_prepend(package.parent)
    return "brawl"


@pytest.fixture
def app():
    """The program, with no screen shown yet."""
    from tests.ui.driver import new_app

    app = new_app()
    yield app
    app.close()
