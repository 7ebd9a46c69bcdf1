from dataclasses import replace
from io import BytesIO

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from PIL import Image

from vtt.board.board import Board
from vtt.board.features import Door, Note, Trap, Wall
from vtt.files.errors import FileError
from vtt.files.folders import BUNDLED_MAPS
from vtt.files.libraries import stock_for
from vtt.files.maps.draft import Draft, checked
from vtt.files.maps.map_reader import read_draft
from vtt.files.maps.map_writer import write_draft
from vtt.rulesets import ruleset

COMMENTED = '''# The cellar, by Bo
format = 1
rules = 'skirmish'   # the main one
name = "Cellar"
grid = """
#####
#.+.#
#####
"""

# Our hero
[[creature]]
name = "Ann" # not Anne
side = "party"
at = [ 1, 1 ]  # by the stairs

[[creature.equipped]]
name = "Dagger"  # her mother's

# Oak
[[door]]
at = [2, 1]
lock = 12
secret = false

# The rat
[[creature]]
name = "Rat"
side = "foes"
at = [3, 1]
# The end
'''


def png(colour):
    out = BytesIO()
    Image.new("RGB", (4, 4), colour).save(out, "PNG")
    return out.getvalue()


@pytest.fixture
def cellar(tmp_path):
    (tmp_path / "cellar.toml").write_text(COMMENTED)
    return tmp_path / "cellar.toml"


@pytest.mark.parametrize("path", sorted(BUNDLED_MAPS.glob("*.toml")), ids=lambda path: path.stem)
def test_a_bundled_map_is_saved_as_it_was_loaded(path, tmp_path):
    draft = read_draft(path)
    write_draft(draft, tmp_path / "copy" / path.name, path)
    assert (tmp_path / "copy" / path.name).read_bytes() == path.read_bytes()
    write_draft(draft, tmp_path / "fresh.toml")
    assert read_draft(tmp_path / "fresh.toml") == draft


def test_only_the_lines_that_differ_are_changed(cellar):
    draft = read_draft(cellar)
    ann, rat = draft.creatures
    board = replace(draft.board, doors=(Door(at=(2, 1), lock=5),), sight=9)
    write_draft(replace(draft, board=board, creatures=({**ann, "at": [3, 1], "atk": 2}, rat)), cellar)
    assert cellar.read_text() == (
        COMMENTED.replace("[ 1, 1 ]  # by the stairs", "[3, 1]  # by the stairs\natk = 2")
        .replace("lock = 12", "lock = 5")
        .replace('#\n"""\n', '#\n"""\nsight = 9\n')
    )


def test_a_comment_goes_with_its_table(cellar):
    draft = read_draft(cellar)
    changed = replace(
        draft, creatures=(draft.creatures[1], {"name": "Bo", "side": "party", "at": [2, 1]}, {"name": "Cy"})
    )
    write_draft(changed, cellar)
    text = cellar.read_text()
    assert read_draft(cellar) == changed
    assert '# The rat\n[[creature]]\nname = "Rat"' in text and "hero" not in text and text.endswith("# The end\n")


def test_a_list_with_a_table_to_a_line_keeps_its_layout_and_comments(tmp_path):
    path = tmp_path / "notes.toml"
    path.write_text(
        """format = 1
rules = "skirmish"
grid = "...."
note = [  # In reading order.
  # The way in.
  {at=[0,0], text="# 1"},
  { at = [1, 0], text = "Old" },  # Check this.
  { at = [2, 0], text = "Last" }
  # More to come.
]
"""
    )
    text, draft = path.read_text(), read_draft(path)
    first, second, last = draft.board.notes
    notes = first, replace(second, text="New"), last, replace(last, at=(3, 0), text="Added")
    write_draft(replace(draft, board=replace(draft.board, notes=notes)), path, path)
    added = '"Last" },\n  { at = [3, 0], text = "Added" },'
    assert path.read_text() == text.replace("Old", "New").replace('"Last" }', added)


def test_a_notepad_file_stays_one(cellar):
    cellar.write_bytes(COMMENTED.replace("\n", "\r\n").encode("utf-8-sig"))
    write_draft(replace(read_draft(cellar), name="Vault"), cellar)
    assert cellar.read_bytes() == COMMENTED.replace("Cellar", "Vault").replace("\n", "\r\n").encode("utf-8-sig")


@pytest.mark.parametrize(
    "spelling",
    [
        "options = { finish_wounded = true }",
        "options.finish_wounded = true",
        "[options]\nfinish_wounded = true",
        "[options.odd]\nx = 1\n[options]\nfinish_wounded = true",
    ],
)
@pytest.mark.parametrize("options", [{}, {"finish_wounded": False}])
def test_a_table_is_changed_however_it_was_spelled(cellar, spelling, options):
    cellar.write_text(f'format = 1\nrules = "skirmish"\ngrid = "."\ncreature = [{{ name = "A" }}]\n{spelling}')
    changed = replace(read_draft(cellar), options=options, creatures=({"name": "B"},), next="crypt")
    write_draft(changed, cellar)
    assert read_draft(cellar) == changed


names = st.sampled_from(
    ["<b>Orc", "A&B", "Иван", "勇者", "a\nb", 'say """hi"""', "back\\slash", "# [[x]]", "a \n\x7f\t."]
)


@st.composite
def drafts(draw):
    width, height = draw(st.integers(1, 6)), draw(st.integers(1, 5))
    grid = tuple(draw(st.text("#.oT~=%+/   ", min_size=width, max_size=width)) for _ in range(height))
    squares = st.tuples(st.integers(0, width - 1), st.integers(0, height - 1))
    points = st.lists(st.tuples(st.floats(0, width), st.floats(0, height)), min_size=2, max_size=9).map(tuple)
    signs = [((x, y), sign) for y, row in enumerate(grid) for x, sign in enumerate(row) if sign in "+/"]
    doors = [Door(at=at, open=sign == "/", lock=draw(st.none() | st.integers(0, 20))) for at, sign in signs]
    board = Board(
        grid=grid,
        doors=tuple(sorted(doors, key=lambda door: door.lock is None)),
        walls=tuple(draw(st.lists(st.builds(Wall, points=points), max_size=2))),
        traps=tuple(draw(st.lists(st.builds(Trap, name=names, at=st.tuples(squares)), max_size=2))),
        notes=tuple(draw(st.lists(st.builds(Note, at=squares, text=names), max_size=2))),
        start=draw(st.none() | squares),
    )
    creature = st.fixed_dictionaries({"name": names, "at": squares.map(list)}, optional={"pack": st.lists(names)})
    return Draft(
        name=draw(names), rules=ruleset("skirmish"), board=board, creatures=(*draw(st.lists(creature, max_size=3)),)
    )


@settings(derandomize=True, max_examples=30, deadline=None)
@given(drafts(), drafts())
def test_any_map_is_read_back_whatever_it_was_saved_over(tmp_path_factory, first, second):
    path = tmp_path_factory.mktemp("maps") / "map.toml"
    for draft in first, second:
        write_draft(draft, path)
        text, read = path.read_bytes(), read_draft(path)
        assert read == draft
        write_draft(read, path)
        assert path.read_bytes() == text


def test_size_is_written_only_when_the_grid_cannot_show_it(tmp_path):
    for grid, sized in ((("  ", " ."), False), ((". ", ". "), True), (("..", "  "), True)):
        write_draft(Draft(name="M", rules=ruleset("skirmish"), board=Board(grid=grid)), tmp_path / "m.toml")
        assert ("size" in (tmp_path / "m.toml").read_text()) == sized


def test_another_picture_of_the_same_name_is_not_replaced(cellar):
    cellar.with_name("floor.png").write_bytes(png("red"))
    draft = read_draft(cellar)
    write_draft(
        replace(draft, board=replace(draft.board, background="floor.png"), pictures={"floor.png": png("blue")}), cellar
    )
    read = read_draft(cellar)
    assert read.pictures[read.board.background] == png("blue")
    assert cellar.with_name("floor.png").read_bytes() == png("red")


@pytest.mark.parametrize("picture", ["", 'picture = "imp.png"'])
def test_libraries_come_along_to_another_folder(cellar, tmp_path, picture):
    (tmp_path / "lib").mkdir()
    (tmp_path / "lib" / "imp.png").write_bytes(png("red"))
    library = f'format = 1\nrules = "skirmish"\n[[creature]]\nname = "Imp"\nhp = 3\n{picture}\n'
    (tmp_path / "lib" / "imps.toml").write_text(library)
    cellar.write_text(
        'libraries = ["lib/imps.toml"]\n' + COMMENTED.replace('name = "Rat"', 'name = "Rat"\nlike = "Imp"')
    )
    draft, copy = read_draft(cellar), tmp_path / "other" / "copy.toml"
    write_draft(draft, copy, cellar)
    assert read_draft(copy) == draft and checked(draft, stock_for(draft.rules).library).creatures[1].hp == 3
    (tmp_path / "other" / "lib" / "imps.toml").write_text(library.replace("3", "9").replace(picture, ""))
    with pytest.raises(FileError, match="another of that name"):
        write_draft(draft, copy, cellar)
