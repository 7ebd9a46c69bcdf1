"""Maps as people write them, as they get them wrong, and as a stranger might send them."""

import os
import unicodedata

import pytest

from tests.files.pictured import png
from tests.table import map_text
from vtt import FileError, Refusal, open_game
from vtt.files.catalogue import catalogue
from vtt.files.checking import check
from vtt.files.folders import user_folder

HEAD = 'format = 1\nrules = "skirmish"\n'
SMALL = HEAD + 'grid = "..."\n'
CLEAN = """format = 1
name = "Château 勇者"
rules = "skirmish"
grid = '''
####
#..+
#.
'''

[[creature]]
name = "Zoë"
side = "party"
at = [1, 1]
equipped = [{ name = "Épée", kind = "melee" }, "Buckler"]

[[door]]
at = [3, 1]
name = "Gate"

[[switch]]
at = [1, 2]
opens = ["Gate"]
"""


@pytest.fixture
def written(tmp_path):
    def write(text, name="map.toml"):
        path = tmp_path / "maps" / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    return write


def problems(path):
    with pytest.raises(FileError) as caught:
        check(path)
    assert caught.value.source == path
    return caught.value.problems


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        "\n\n" + CLEAN.replace("\n", " \t \n").replace("\n[[", "\n\n\n[[") + "\n\n",
        CLEAN.rstrip().replace("#.\n", "#.\n\n\n"),
        unicodedata.normalize("NFD", CLEAN),
        CLEAN.replace("skirmish", "Skirmish").replace("party", "PARTY").replace("melee", "Melee"),
        CLEAN.replace("Buckler", " bUCKLER").replace('["Gate"]', '["gate"]').replace('"Zoë"', '"Zoë "'),
    ],
    ids=["notepad", "cr", "spaces", "ends", "accents", "words", "names"],
)
def test_a_map_as_people_save_it_is_the_clean_one(written, text):
    assert open_game(written(text), seed=1).state == open_game(written(CLEAN), seed=1).state


def test_short_rows_are_padded_and_only_three_keys_are_needed(written):
    assert open_game(written(CLEAN)).state.board.grid == ("####", "#..+", "#.  ")
    assert open_game(written(SMALL, "Old mill.toml")).state.name == "Old mill"


def test_all_problems_are_listed_at_once_each_with_its_place(written):
    text = f"""{HEAD}grid = ".#.x"
    sihgt = 3
    trap = [{{ name = "Pit", at = [[0, 0]], damage = "1d0" }}]
    creature = [
      {{ name = "Ann", side = "party", at = [1, 0] }},
      {{ name = "ANN", side = "foes", at = [9, 0] }},
      {{ name = "Bob", side = "ours", at = [0, 0], atk = true, vti = 1, pack = ["Swrod"] }},
      {{ name = "Cy", side = "party", at = [2, 0], equipped = ["Chain Mail", "Leather Coat"] }},
    ]
    """
    found = "\n".join(problems(written(text)))
    for expected in (
        "sihgt: is not a known key. Did you mean “sight”?",
        "grid: 'x' at 3,0",
        "trap 1 (Pit), damage: a die has from 1",
        "creature 1 (Ann), at: nobody can stand in",
        "creature 2 (ANN), name: is already that of creature 1",
        "creature 2 (ANN), at: 9,0 is outside",
        "creature 3 (Bob), side: must be 'party', 'foes' or 'neutral'",
        "creature 3 (Bob), atk: must be a whole number",
        "creature 3 (Bob), vti: is not a known key. Did you mean “vit”?",
        "creature 3 (Bob), pack 1 (Swrod): “Swrod” is not in the library. Did you mean “Sword”?",
        "creature 4 (Cy), equipped:",
    ):
        assert expected in found


FAULTS = {
    "line 2: this is not UTF-8": 'format = 1\nname = "é"'.encode("cp1252"),
    "line 1: this is not UTF-8": SMALL.encode("utf-16"),
    "(at line 4, column": SMALL + "sight = = 3",
    "column 9), where it has “\xa0” (no-break space)": SMALL + "sight = \xa03",
    "(left double quotation mark)": SMALL + "name = “Crypt”",
    "format: is required": "",
    "from a newer version": SMALL.replace("1", "2"),
    "Did you mean “skirmish”?": SMALL.replace("skirmish", "skrimish"),
    "grid: is required": HEAD + 'name = "x"',
    "grid: must have from 1 to 1024 rows and columns, not 1 and 1025": f'{HEAD}grid = "{"." * 1025}"',
    "more doors than the limit": f'{HEAD}grid = """' + ("+" * 200 + "\n") * 101 + '"""',
    "at most 1,000 creatures": SMALL + "[[creature]]\n" * 1001,
    "at most 100,000 wall segments": SMALL + "[[wall]]\npoints = [" + "[0,0]," * 100_002 + "]",
    "length of thin walls": SMALL + "[[wall]]\npoints = [" + "[0,0],[1000,0]," * 300 + "]",
    "length of thin doors": SMALL + "[[door]]\nline = [[0,0],[1000,0]]\n" * 50,
    "libraries: must have at most 20": SMALL + "libraries = [" + '"a",' * 21 + "]",
    "has lists or tables nested": SMALL + "a = " + "[" * 5000,
    "nested deeper": SMALL + "a" + ".a" * 50_000 + " = 1",
    "the limit of 16": SMALL + "options = " + "{a = " * 17 + "1" + "}" * 17,
    "start: has a number that is too large": SMALL + f"start = [0x{'f' * 5000}, 0]",
    "too large for TOML": SMALL + f"sight = {'9' * 5000}",
    "name: 2024-05-01 is read as a date": SMALL + "name = 2024-05-01",
    "wall 1, points 1": SMALL + "wall = [{ points = [[nan, 0], [inf, 1]] }]",
    "more problems than these 200": SMALL + "".join(f"key{n} = 1\n" for n in range(2000)),
}


@pytest.mark.parametrize("message", FAULTS)
def test_a_fault_or_a_passed_limit_is_named(written, message):
    assert message in "\n".join(problems(written(FAULTS[message])))


def test_a_file_past_the_limit_of_size_is_not_read(written):
    os.truncate(path := written(""), 32 * 2**20 + 1)
    assert problems(path) == ("is larger than the limit of 32 MB",)


def test_the_largest_map_plays_and_a_row_of_obstacles_is_no_dotted_key(written):
    game = open_game(written(map_text("skirmish", ["A" + "." * 1023, *[".o" * 512] * 2, *["." * 1024] * 1021])))
    game.play("A: move E3")
    assert (game.state.board.size, game.state["A"].at) == ((1024, 1024), (3, 0))


@pytest.fixture
def outside(tmp_path, written):
    """Files beside the map's folder, and links to them within it."""
    folder = written("").parent
    (tmp_path / "secret.png").write_bytes(png("red"))
    (tmp_path / "secret.toml").write_text(map_text("skirmish", "A."))
    try:
        for name, target in (("link.png", "../secret.png"), ("link.toml", "../secret.toml"), ("up", "..")):
            (folder / name).symlink_to(target)
        (folder / "loop").symlink_to("loop")
    except OSError:
        pytest.skip("this system does not let the tests make links")
    return tmp_path


@pytest.mark.parametrize("name", ["../secret", "..\\secret", "{}/secret", "C:secret", "link", "up/secret", "a\0"])
def test_a_map_names_no_file_outside_its_folder(written, outside, name):
    name = name.format(outside)
    keys = {"background": {"image": f"{name}.png"}, "libraries": [f"{name}.toml"], "next": f"{name}.toml"}
    found = problems(written(map_text("skirmish", "A", A={"picture": f"{name}.png"}, **keys)))
    assert {problem.split()[0] for problem in found} == {"picture", "libraries:", "next:"}
    assert all("outside this file's folder" in problem for problem in found)


@pytest.mark.parametrize("name", ["loop", "x" * 5000, ".", ""])
def test_a_picture_that_is_no_file_is_missing(written, outside, name):
    assert "there is no file" in problems(written(map_text("skirmish", "A", background={"image": name})))[0]


@pytest.mark.parametrize("onward", ["LINK", "secret", "secret.toml"])
def test_the_next_map_is_not_looked_for_through_a_link_or_in_the_working_folder(written, outside, monkeypatch, onward):
    monkeypatch.chdir(outside)
    game = open_game(written(map_text("skirmish", "A", next=onward)))
    with pytest.raises(Refusal, match="no such map in this map's folder"):
        game.play(f'GM: travel to "{onward}"')
    game.play(f'GM: travel to "{outside / "secret.toml"}"')
    assert game.state.name == "secret"


def test_a_file_whose_name_is_not_unicode_can_be_played_and_saved(written, tmp_path):
    try:
        path = written(SMALL, os.fsdecode(b"ch\xe2teau.toml"))
    except (OSError, ValueError):
        pytest.skip("this system's file names are all Unicode")
    assert open_game(path, save=path.with_suffix(".vtt")).state.name == "ch\ufffdteau"


def test_the_catalogue_lists_the_gms_maps_before_the_bundled_ones_and_broken_ones_too():
    (folder := user_folder() / "maps").mkdir(parents=True)
    for name, text in (("a.TOML", CLEAN), ("b.toml", "broken"), ("._a.toml", "\0"), ("library.toml", HEAD)):
        (folder / name).write_text(text, "utf-8")
    listings = [(listing.name, listing.rules) for listing in catalogue()]
    assert (listings[2][1], listings[:2]) == ("skirmish", [("Château 勇者", "skirmish"), ("b", "")])


@pytest.mark.parametrize("content", [b"%PDF-1.7\n%\xe2\xe3", b"PK\x03\x04\xff", b"Buy milk"])
def test_a_file_of_another_kind_is_told_what_can_be_opened(tmp_path, content):
    (tmp_path / "rules.pdf").write_bytes(content)
    assert problems(tmp_path / "rules.pdf")[0].startswith("is no kind of file that vtt opens: its own maps (.toml)")
