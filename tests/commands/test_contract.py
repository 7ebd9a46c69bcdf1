"""What scripts rely on in `vtt run`, `vtt check` and `vtt render`, and in `import vtt`."""

import io
import json
import os
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from PIL import Image

import vtt
from tests.table import map_text
from vtt.cli import main

ORDERS = "# Ann strikes\nodds Ann: attack Orc\ndice 7\nAnn: attack Orc\n\nAnn: attack Orc\nend\n"


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    keys = {"A": {"name": "Ann", "pack": ["Sword"]}, "G": {"name": "Orc", "color": "#ff0000"}, "H": {"name": "Lurker"}}
    Path("map.toml").write_text(map_text("skirmish", "AG.#H", trap=[{"name": "Pit", "at": [[2, 0]]}], **keys))
    Path("orders.txt").write_text(ORDERS)


@pytest.fixture
def vtt_(capsys, monkeypatch):
    """Gives the exit status, standard output and standard error."""

    def command(*arguments, orders=""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(orders.encode())))
        try:
            status = main([*arguments])
        except SystemExit as exit:
            status = exit.code
        return status, *capsys.readouterr()

    return command


def test_the_json(vtt_):
    status, out, err = vtt_("run", "map.toml", "orders.txt", "--json")
    found = json.loads(out)
    assert (status, err) == (1, "")
    assert {key: found[key] for key in ("rules", "round", "turn", "grid", "seen", "traps", "question", "rolled")} == {
        "rules": "skirmish",
        "round": 1,
        "turn": ["Orc", "Lurker"],
        "grid": ["...#."],
        "seen": ["11110"],
        "traps": {"Pit": {"found": False, "armed": True}},
        "question": None,
        "rolled": [7],
    }
    ann = {"side": "party", "at": [0, 0], "state": "ok", "hp": 10, "effects": {}, "pack": {"Sword": 1}, "equipped": []}
    assert {key: found["creatures"]["Ann"][key] for key in ann} == ann
    assert [refusal["line"] for refusal in found["refused"]] == [6]
    assert [odds["hit"] for odds in found["odds"]] == [pytest.approx(0.9)]
    assert "Orc takes 7 damage." in found["log"]


def test_a_refusal_is_reported_with_its_line_and_the_run_goes_on(vtt_):
    status, out, err = vtt_("run", "map.toml", "-", orders="Ann: atack Orc\nGM: say Onward")
    assert (status, out.splitlines()[-1]) == (1, "Onward")
    assert err.startswith("standard input: line 1 was refused: “atack”")


def test_undo_passes_over_dice_and_odds_and_undone_faces_are_listed(vtt_):
    orders = "dice 7\nAnn: attack Orc\ndice 3\nundo\nodds Ann: attack Orc\nAnn: attack Orc\nundo\nredo"
    status, out, _ = vtt_("run", "map.toml", "-", "--json", orders=orders)
    assert (status, json.loads(out)["rolled"], json.loads(out)["creatures"]["Orc"]["hp"]) == (0, [7, 3], 7)


def test_turns_go_on_when_a_side_is_empty(vtt_):
    orders = "GM: remove Lurker\nGM: remove Orc\nstart\nend"
    assert json.loads(vtt_("run", "map.toml", "-", "--json", orders=orders)[1])["turn"] == []
    assert json.loads(vtt_("run", "map.toml", "-", "--json", orders=orders + "\nend")[1])["round"] == 2


def test_orders_as_people_type_them_give_the_same_result(vtt_):
    sloppy = "\ufeff" + ORDERS.upper().replace(" ", " \t ").replace(":", " : ").replace("\n", "  \r\n  ")
    assert vtt_("run", "map.toml", "-", "--json", orders=sloppy) == vtt_("run", "map.toml", "--json", "orders.txt")


def test_the_seed_decides_the_dice_in_one_run_or_in_several(vtt_):
    def rolls(source, *options, count=1):
        return vtt_("run", source, "-", *options, orders="roll 9d100\n" * count)[1]

    rolls("map.toml", "--seed", "-5", "--save", "game.vtt")
    assert rolls("game.vtt") == rolls("map.toml", "--seed", "-5", count=2) != rolls("map.toml", "--seed", "5", count=2)


def test_no_save_is_written_unasked_and_none_is_overwritten(vtt_, tmp_path):
    before = {*tmp_path.rglob("*")}
    assert vtt_("run", "crypt", "-", orders="end")[0] == 0
    assert {*tmp_path.rglob("*")} == before
    vtt_("run", "map.toml", "--save", "game.vtt")
    for target in (Path("game.vtt"), Path("map.toml")):
        kept = target.read_bytes()
        status, _, err = vtt_("run", "map.toml", "orders.txt", "--save", str(target))
        assert (status, "is not overwritten" in err, target.read_bytes()) == (2, True, kept)


def test_the_players_log_and_picture_hold_no_secret(vtt_):
    vtt_("run", "map.toml", "-", "--save", "game.vtt", orders="GM: set Lurker hp 3\nGM: roll secret 1d6\nend")
    kept = Path("game.vtt").read_bytes()
    assert "Lurker" in vtt_("run", "game.vtt")[1]
    assert "Lurker" not in (players := vtt_("run", "game.vtt", "--view", "players")[1]) and "1d6" not in players
    vtt_("render", "game.vtt", "-o", "players.png", "--square", "20")
    vtt_("render", "game.vtt", "-o", "gm.png", "--square", "20", "--view", "gm")
    with Image.open("players.png") as players, Image.open("gm.png") as gm:
        assert players.size == gm.size == (100, 20)
        assert players.getpixel((90, 10)) != gm.getpixel((90, 10))
    assert Path("game.vtt").read_bytes() == kept


def test_a_name_cannot_start_a_line_or_command_the_terminal(vtt_):
    Path("map.toml").write_text(map_text("skirmish", "AG", G={"name": "Orc\nAnn is dead.\x1b[2J\x9b\u202e"}), "utf-8")
    _, out, err = vtt_("run", "map.toml", "-", orders="Ann\x07: end\nA: attack east")
    assert "A attacks Orc Ann is dead.\\x1b[2J\\x9b\\u202e" in out
    Path("map.toml").write_text(map_text("skirmish", "A", **{"\x1b]0;x\n": 1}))
    errors = err + vtt_("check", "map.toml")[2]
    assert all(line.isprintable() for line in (out + errors).split("\n"))
    assert errors.count("\n") == 2


def test_check_goes_through_every_file(vtt_):
    vtt_("run", "map.toml", "--save", "game.vtt")
    status, out, err = vtt_("check", "orders.txt", "map.toml", "missing", "game.vtt")
    assert (status, out) == (2, "map.toml: a sound map\ngame.vtt: a sound save\n")
    assert [line.split(":")[0] for line in err.splitlines()] == ["orders.txt", "missing"]


@pytest.mark.parametrize(
    "bad", ["missing/x", ".", "", "x" * 5000, "a\0b", "noise", "noise.vtt", "noise/x"], ids=range(8)
)
def test_a_file_that_cannot_be_used_gets_status_2_and_a_message(vtt_, bad):
    for name in ("noise", "noise.vtt"):
        Path(name).write_bytes(bytes(range(255, -1, -1)))
    commands = [("run", bad), ("run", "map.toml", bad), ("check", bad), ("render", bad, "-o", "x.png")]
    commands += [("simulate", bad), ("import", bad, "-o", "x.toml"), ("render", "map.toml", "-o", bad)]
    commands += [("run", "map.toml", "--save", bad)] if bad != "missing/x" else []
    for command in commands:
        status, out, err = vtt_(*command)
        assert (status, out, err.count("\n")) == (2, "", 1), command


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("run", "required"),
        ("run crpyt", "“crypt”?"),
        ("run crypt --seed x", "--seed"),
        ("run crypt --json --view players", "--json"),
        ("render crypt -o x.png --square 0", "--square"),
        ("render crypt -o x.png --square 99999", "--square"),
        ("render crypt -o noise/../map.toml/x.png --square 2", "cannot be written"),
        ("fly", "invalid choice"),
    ],
)
def test_an_argument_that_cannot_be_used_is_named(vtt_, line, cause):
    status, _, err = vtt_(*line.split())
    assert (status, cause in err) == (2, True)


def test_run_needs_no_pygame_and_no_locale_and_importing_vtt_loads_nothing():
    Path("map.toml").write_text(map_text("skirmish", "A.", A={"name": "Иван"}), "utf-8")
    script = """import sys, vtt
assert not {"pydantic", "numpy", "vtt.engine"} & sys.modules.keys()
from vtt.cli import main
status = main(["run", "map.toml", "-", "--save", "game.vtt"])
assert not {"pygame", "pygame_gui"} & sys.modules.keys()
sys.exit(status)"""
    env = os.environ | {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    done = subprocess.run([sys.executable, "-c", script], input="ИВАН: move e1".encode(), env=env, capture_output=True)
    assert (done.returncode, done.stderr, done.stdout.decode().splitlines()[-1]) == (0, b"", "Иван moves to 1,0.")


def test_the_python_surface(vtt_):
    with vtt.open_game("map.toml", seed=1, save="game.vtt") as game:
        assert game.play("odds Ann: attack Orc").hit == pytest.approx(0.9)
        game.play("GM: set Lurker hp 1")
        with pytest.raises(vtt.Refusal):
            game.play("Ann: fly")
        report = game.report()
        assert game.log() == game.log("gm") == report["log"] != game.log("players")
    assert json.loads(vtt_("run", "game.vtt", "--json")[1]).items() >= report.items()
    with pytest.raises(vtt.FileError, match="closed"):
        game.play("end")
    assert not hasattr(vtt, "nothing")


def test_the_version_is_the_packages(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text("utf-8"))["project"]
    with pytest.raises(SystemExit) as stop:
        main(["--version"])
    assert (stop.value.code, capsys.readouterr().out) == (0, f"vtt {project['version']}\n")
