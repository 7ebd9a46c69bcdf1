"""Two emulated phones in real Chromium, beside the real window on a real X server."""

import shutil
import subprocess
import sys
from contextlib import closing
from urllib.parse import urlsplit

import pytest

from tests.phones.handsets import eventually
from tests.table import Table, map_text
from tests.ui.test_real_display import SWORD, Desktop, missing
from vtt import open_game

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)
lacking = [*missing, *([] if CHROMIUM else ["chromium"])]
pytestmark = pytest.mark.skipif(bool(lacking), reason=f"the phones' browser test needs {', '.join(lacking)} on PATH")

BOB = "<i>Bob</i>"
MAP = map_text(
    "skirmish", "A...G.. ....... B......", A={**SWORD, "name": "Ann"}, B={"name": BOB}, G={"name": "Orc", "max_hp": 90}
)
# By a name, the page is no secure context, as on a real phone. No other name leads anywhere.
FLAGS = ["--host-resolver-rules=MAP table.test 127.0.0.1, MAP * ~NOTFOUND", "--no-proxy-server", "--disable-gpu"]
PLACE_OF = """async ([x, y]) => {
    const [left, top, right, bottom] = (await import("./dom.js")).view.map.corners;
    const box = document.getElementById("picture").getBoundingClientRect();
    return [box.left + (x - left) / (right - left) * box.width, box.top + (y - top) / (bottom - top) * box.height];
}"""


def start(desktop, save, port):
    """The program, and the address that it prints."""
    command = [sys.executable, "-m", "vtt", "play", save, "--phones", f"127.0.0.1:{port}"]
    desktop.processes.append(
        vtt := subprocess.Popen(command, env=desktop.environment, stdout=subprocess.PIPE, text=True)
    )
    with vtt.stdout:
        return vtt, vtt.stdout.readline().split()[-1]


def tap(page, square):
    page.touchscreen.tap(*page.evaluate(PLACE_OF, [square[0] + 0.5, square[1] + 0.5]))


def press(page, label):
    page.get_by_role("button", name=label, exact=True).tap()


def test_two_phones_join_move_attack_answer_sleep_and_come_back(tmp_path):
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=30_000)
    (map_file := tmp_path / "map.toml").write_text(MAP, "utf-8")
    with open_game(map_file, seed=1, save=(save := tmp_path / "game.vtt")) as game:
        game.play("GM: real dice players")
    faults, sent = [], []
    with closing(Desktop()) as desktop, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=FLAGS)
        vtt, address = start(desktop, save, 0)

        def phone(hero):
            page = browser.new_page(viewport={"width": 360, "height": 640}, is_mobile=True, has_touch=True)
            page.on("pageerror", faults.append)
            page.on("websocket", lambda socket: socket.on("framesent", lambda text: sent.append(text)))
            page.goto(address.replace("127.0.0.1", "table.test"))
            press(page, hero)
            expect(page.locator("#picture")).to_be_visible()
            assert page.evaluate("[isSecureContext, document.documentElement.scrollWidth]") == [False, 360]
            return page

        ann, bob = phone("Ann"), phone(BOB)
        assert desktop.window("vtt")
        expect(bob.locator("#head h1")).to_have_text(BOB)

        ann.mouse.move(180, 300)
        ann.mouse.down()
        eventually(lambda: '"ping"' in "".join(sent), lambda: ann.wait_for_timeout(20))
        ann.mouse.up()
        assert '"tap"' not in "".join(sent)

        press(bob, "Move")
        expect(bob.locator("#bar .on")).to_have_text("Move")
        tap(bob, (2, 2))
        expect(bob.locator("#card")).to_contain_text("2 squares")
        tap(bob, (2, 2))
        press(bob, "Log")
        expect(bob.locator("#page")).to_contain_text(f"{BOB} moves to 2,2.")

        tap(ann, (4, 0))
        expect(ann.locator("#card")).to_contain_text("to hurt")
        tap(ann, (4, 0))
        expect(bob.locator("#head")).to_contain_text("Waiting for Ann")

        sleep = bob.context.new_cdp_session(bob)
        sleep.send("Page.setWebLifecycleState", {"state": "frozen"})
        press(ann, "9")
        expect(ann.locator("#news")).to_contain_text("Orc takes")
        vtt.kill()
        vtt.wait()
        expect(ann.locator("#banner")).to_contain_text("Looking for the table")
        assert start(desktop, save, urlsplit(address).port)[1] == address
        sleep.send("Page.setWebLifecycleState", {"state": "active"})
        expect(bob.locator("#page")).to_contain_text("Orc takes")

        bob.set_viewport_size({"width": 240, "height": 640})
        expect(bob.get_by_role("button", name="Party")).to_be_in_viewport(ratio=0.9)

        ann.reload()
        press(ann, "Done")
        press(bob, "End turn")
        expect(ann.locator("#head")).not_to_contain_text("Waiting")
        browser.close()
    with open_game(save) as game:
        assert Table(game)[BOB].at == (2, 2) and Table(game).log().count("Ann attacks Orc") == 1
        assert game.state.round == 2
    assert faults == []
