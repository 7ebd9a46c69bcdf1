"""Phones without a browser: each has a real socket to a real server on 127.0.0.1, and keeps what it is sent."""

import json
import time
from itertools import count
from urllib.parse import urlsplit

from websockets.sync.client import connect

from tests.session.clients import session_of
from vtt.phones.hub import HostedGame, Phones
from vtt.ui.startup import start_pygame


def eventually(condition, work=lambda: time.sleep(0.001)):
    deadline = time.monotonic() + 30
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        work()
        time.sleep(0)
    return result


def socket_to(address, name, **options):
    place = urlsplit(address)
    assert place.hostname == "127.0.0.1"
    options = {"origin": f"http://{place.netloc}", "proxy": None, "max_size": None, "close_timeout": 1, **options}
    return connect(f"ws://{place.netloc}{place.path}socket/{name:0>32}", **options).__enter__()


class Evening:
    """A game with the phones switched on, and no window. `serve` does the work of its frames."""

    def __init__(self, game, port=0):
        start_pygame(hidden=True)
        self.game, self.session = game, session_of(game.game)
        self.pings, self.marks, self.handsets = [], (), []
        self.phones = Phones(lambda: None, "127.0.0.1", port)
        self.phones.attach(
            HostedGame(self.session, self.pings.append, lambda m: setattr(self, "marks", m), lambda: None)
        )

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.phones.close()
        for handset in self.handsets:
            handset.socket.close()

    def serve(self):
        while self.phones.serve():
            pass

    def join(self, hero=None, name=None, *, framed=False):
        self.handsets.append(handset := Handset(self.phones, self.serve, name or len(self.handsets) + 1))
        if hero:
            handset.take(hero)
        if framed:
            handset.ask(do="frame", width=180, height=140, square=16)
        return handset

    def gm(self, *lines):
        for line in lines:
            self.session.write(line)
        self.serve()


class Handset:
    def __init__(self, phones, serve, name):
        self.name, self.view, self.received, self._serve = f"{name:0>32}", {}, [], serve
        self._marks, self._link = count(), lambda: phones._server.links[self.name]
        self.socket = socket_to(phones.address, name)
        self._hear(lambda: "heard" in self.view)

    def _hear(self, is_enough):
        def work():
            self._serve()
            try:
                parts = json.loads(self.socket.recv(0.002))
            except TimeoutError:
                return
            self.view |= parts
            self.received += [json.dumps(part) for part in parts.items() if part[0] != "mark"]

        eventually(is_enough, work)
        # The slow parts follow. A mark is sent after them, and is no part of what was received.
        self._serve()
        self._link().show({"mark": (mark := next(self._marks))})
        eventually(lambda: self.view.get("mark") == mark, work)

    def __getitem__(self, part):
        return self.view[part]

    def ask(self, **request):
        """Gives the refusal, which is empty if there was none."""
        number = self["heard"] + 1
        self.socket.send(json.dumps({"n": number, **request}))
        self._hear(lambda: self["heard"] == number)
        return self["refusal"]

    def look(self):
        """Catches up, by a request that changes nothing."""
        self.ask(do="tap", at=[0, 0], moment="")
        return self

    def press(self, button, **more):
        name = button if isinstance(button, str) else button["id"]
        return self.ask(**{"do": "press", "id": name, "moment": self["moment"], **more})

    def tap(self, square):
        shown = ((self.view.get("card") or {}).get("go") or {}).get("id", "")
        return self.ask(do="tap", at=[square[0] + 0.5, square[1] + 0.5], shown=shown, moment=self["moment"])

    def tap_twice(self, square):
        return self.tap(square) or self.tap(square)

    def member(self, hero):
        return next(member for member in self["party"] if member["name"] == hero)

    def take(self, hero):
        return self.press(self.member(hero)["claim"])

    def button(self, label):
        """On the dialog or the question if there is one, or else on the bar."""
        above = self["dialog"] or self["question"]
        buttons = above["choices"] if above else [*self["bar"], *filter(None, [self["ending"]])]
        return {button["label"]: button for button in buttons}[label]
