"""The manual's examples work, and its links lead somewhere.

A `toml` block with a `grid` is a map. An `orders` block is played on the map above it; a line must be refused if the
comment before it has the word “refused”. A `toml library` block is checked, and serves the maps below it on its page.
"""

import re
import runpy
from pathlib import Path
from urllib.parse import unquote

import pytest

from vtt import Refusal, open_game
from vtt.engine.model.schema import keys_of, table_type
from vtt.engine.orders.gm import COMMANDS
from vtt.files.checking import check
from vtt.files.folders import user_folder
from vtt.files.maps.map_reader import MapFile

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]
BLOCK = re.compile(r"^```([^\n]*)\n(.*?)^```$", re.DOTALL | re.MULTILINE)
every_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def play(map_file, orders):
    with open_game(map_file, seed=1) as game:
        comment = ""
        for line in orders.splitlines():
            try:
                game.play(line)
            except Refusal as refusal:
                assert "refused" in comment, f"{line}: {refusal}"
            else:
                assert "refused" not in comment, f"{line}: was meant to be refused"
            comment = line if line.startswith("#") else ""


@every_page
def test_the_examples_work(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (shelf := user_folder() / "library").mkdir(parents=True)
    for number, (kind, text) in enumerate(BLOCK.findall(page.read_text("utf-8"))):
        if kind == "toml" and re.search(r"^grid *=", text, re.MULTILINE):
            Path("map.toml").write_text(text, "utf-8")
            assert check(Path("map.toml")) == "map"
        elif kind == "toml library":
            (library := shelf / f"{number:03}.toml").write_text(text, "utf-8")
            assert check(library) == "library"
        elif kind == "orders":
            play("map.toml", text)
        elif kind == "python":
            Path("example.py").write_text(text, "utf-8")
            runpy.run_path("example.py", run_name="__main__")


def anchors(page):
    headings = re.findall(r"^#+ (.*)", BLOCK.sub("", page.read_text("utf-8")), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@every_page
def test_the_links_and_pictures_exist(page):
    prose = re.sub(r"`[^`\n]*`", "", BLOCK.sub("", page.read_text("utf-8")))
    broken = []
    for link in re.findall(r'(?:\]\(|\bsrc=")(?!\w+:)([^)"\s]+)', prose):
        name, _, anchor = unquote(link).partition("#")
        target = page.parent / name if name else page
        if not target.exists() or (anchor and target.suffix == ".md" and anchor not in anchors(target)):
            broken.append(link)
    assert broken == []


def test_every_order_of_the_gms_and_every_key_of_a_map_is_described():
    commands, formats = ((ROOT / "docs" / name).read_text("utf-8") for name in ("commands.md", "formats.md"))
    orders = [*COMMANDS, *open_game("crypt").file_commands]
    inner = filter(None, (table_type(key.annotation) for key in keys_of(MapFile).values()))
    keys = [key for kind in (MapFile, *inner) for key in keys_of(kind)]
    assert [order for order in orders if f"`{order}" not in commands] == []
    assert [key for key in keys if f"`{key}`" not in formats and f"{key} = " not in formats] == []
