import gc
import os
import shutil
import sys
from pathlib import Path

import pytest

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # Or each process that a test starts would compile all of vtt again.
pytest.register_assert_rewrite("tests.rulesets.situations")  # So that a failure in it shows what differs.


def pytest_collection_finish():
    """The tests themselves stay to the end, so no collection of garbage need go through them."""
    gc.freeze()


@pytest.fixture(autouse=True)
def rare_collections():
    """With the usual thresholds, or the window's, a tenth of the run goes on collecting garbage."""
    gc.set_threshold(20_000, 10, 10)


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test reads the settings and libraries of whoever runs it, or writes among their saves."""
    monkeypatch.setenv("VTT_HOME", str(tmp_path / "home"))


@pytest.fixture
def install(tmp_path, monkeypatch):
    """Installs a ruleset's file as another package would, through an entry point, and gives the ruleset's name."""

    def install(path):
        name = path.stem
        package = tmp_path / "site" / f"{name}-1.0.dist-info"
        package.mkdir(parents=True)
        (package / "METADATA").write_text(f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n")
        (package / "entry_points.txt").write_text(f"[vtt.rulesets]\n{name} = {name}:RULESET\n")
        shutil.copy(path, package.parent)
        monkeypatch.syspath_prepend(package.parent)
        sys.modules.pop(name, None)
        return name

    return install


@pytest.fixture
def brawl(install):
    """The example ruleset."""
    return install(Path(__file__).with_name("examples") / "brawl.py")


@pytest.fixture
def app():
    """The program, with no screen shown yet."""
    from tests.ui.driver import new_app

    app = new_app()
    yield app
    app.close()
