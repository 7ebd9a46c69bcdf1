"""The real program on a real X server, driven by real mouse events."""

import os
import shutil
import subprocess
import sys
import time
from contextlib import closing

import pytest

from tests.table import Table, from_text, map_text
from tests.ui.driver import playing
from vtt.files.opening import open_game
from vtt.files.settings import Settings

missing = [tool for tool in ("Xvfb", "xdotool", "openbox") if not shutil.which(tool)]
pytestmark = pytest.mark.skipif(bool(missing), reason=f"needs {', '.join(missing)}")

SWORD = {"equipped": [{"name": "Blade", "kind": "melee", "bonus": 1}]}
MAP = map_text("skirmish", "........ A.....G. ........", name="Duel", A={**SWORD, "vit": 20}, G={**SWORD, "max_hp": 90})
SIZE = 1280, 720


def eventually(condition):
    deadline = time.monotonic() + 40
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return result


class Desktop:
    def __init__(self):
        self.processes = []
        command = ["Xvfb", "-displayfd", "1", "-noreset", "-screen", "0", "2700x800x24"]
        self.processes.append(server := subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL))
        self.environment = {**os.environ, "DISPLAY": f":{int(server.stdout.readline())}", "SDL_VIDEODRIVER": "x11"}
        self.start("openbox")
        eventually(lambda: self.xdotool("get_num_desktops"))

    def start(self, *command):
        self.processes.append(subprocess.Popen(command, env=self.environment))
        return self.processes[-1]

    def vtt(self, *arguments):
        return self.start(sys.executable, "-m", "vtt", *map(str, arguments))

    def xdotool(self, *arguments):
        command = ["xdotool", *map(str, arguments)]
        return subprocess.run(command, env=self.environment, capture_output=True, text=True, timeout=30).stdout.strip()

    def find(self, title):
        windows = self.xdotool("search", "--onlyvisible", "--class", "^vtt$").split()
        return next((window for window in windows if title in self.xdotool("getwindowname", window)), None)

    def window(self, title):
        return eventually(lambda: self.find(title))

    def drag(self, window, start, end):
        move = ["mousemove", "--window", window]
        self.xdotool(*move, *start, "sleep", 0.2, "mousedown", 1, "sleep", 0.1, *move, *end, "sleep", 0.2, "mouseup", 1)

    def click(self, window, where):
        self.drag(window, where, where)

    def close(self):
        for process in reversed(self.processes):
            process.terminate()
            process.wait()


@pytest.fixture
def desktop(tmp_path):
    (tmp_path / "duel.toml").write_text(MAP)
    Settings(window=(10, 30, *SIZE), table_window=(1350, 30, *SIZE)).store()
    with closing(Desktop()) as desktop:
        yield desktop


def saved(path):
    game = Table(open_game(path))
    report = game.json
    game.game.close()
    return report


def button(hand, label):
    hand.frame()
    return next(spot for spot in reversed(hand.window.spots) if spot.label == label).rect.center


def test_drag_attack_end_the_turn_kill_and_reopen(desktop, app, tmp_path):
    model = playing(app, from_text(MAP))  # The same game at the same size tells where things are drawn.
    save = tmp_path / "duel.vtt"
    process = desktop.vtt("play", tmp_path / "duel.toml", "--seed", 3, "--save", save)
    window = desktop.window("vtt: Duel")
    desktop.drag(window, model.at((0, 1)), model.at((5, 1)))
    eventually(lambda: saved(save)["creatures"]["A"]["at"] == [5, 1])
    for _ in ("look", "attack"):
        desktop.click(window, model.at((6, 1)))
    eventually(lambda: any("A attacks G" in line for line in saved(save)["log"]))
    desktop.click(window, button(model, "End turn"))
    before = eventually(lambda: (report := saved(save))["round"] == 2 and report)
    process.kill()
    process.wait()

    eventually(lambda: not desktop.find("vtt: Duel"))
    desktop.vtt("play", save)
    window = desktop.window("vtt: Duel")
    assert saved(save) == before
    assert any("G attacks A" in line for line in before["log"])
    desktop.click(window, button(model, "Undo"))
    eventually(lambda: saved(save)["turn"] == ["G"])


def test_both_windows_take_the_mouse_and_the_keys_go_to_the_gm(desktop, app, tmp_path):
    app.settings.table_window = (0, 0, *SIZE)
    gm, players = playing(app, from_text(MAP), table=True)
    players.window.native.size = SIZE
    Settings(window=(10, 30, *SIZE), table_window=(1350, 30, *SIZE)).store()  # The model has stored its own places.
    save = tmp_path / "duel.vtt"
    desktop.vtt("play", tmp_path / "duel.toml", "--seed", 3, "--save", save, "--table")
    gms, theirs = desktop.window("vtt: Duel"), desktop.window("players' window")
    desktop.xdotool("windowactivate", "--sync", theirs, "key", "Escape", "sleep", 0.2, "key", "F3")
    desktop.drag(theirs, players.at((0, 1)), players.at((2, 1)))
    eventually(lambda: saved(save)["creatures"]["A"]["at"] == [2, 1])
    desktop.drag(theirs, players.at((6, 1)), players.at((7, 1)))
    desktop.xdotool("key", "z")
    eventually(lambda: saved(save)["creatures"]["A"]["at"] == [0, 1])
    desktop.drag(gms, gm.at((0, 1)), gm.at((3, 2)))
    eventually(lambda: saved(save)["creatures"]["A"]["at"] == [3, 2])
    assert saved(save)["creatures"]["G"]["at"] == [6, 1]


def test_a_key_that_is_held_or_outlasts_a_slow_step_ends_one_turn(desktop, tmp_path):
    save = tmp_path / "duel.vtt"
    desktop.vtt("play", tmp_path / "duel.toml", "--seed", 3, "--save", save)
    window = desktop.window("vtt: Duel")
    desktop.xdotool(
        "windowactivate", "--sync", window, "sleep", 0.3, "keydown", "Return", "sleep", 1, "keyup", "Return"
    )
    desktop.xdotool("key", "slash", "sleep", 0.2, "type", "GM: say done")
    desktop.xdotool("key", "Return")
    assert eventually(lambda: "done" in (report := saved(save))["log"] and report)["round"] == 2
