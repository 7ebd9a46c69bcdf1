"""Who gets an answer, and the limits. Each test talks only to its own server, on 127.0.0.1."""

import json
import socket
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest
from websockets.client import ClientProtocol
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.uri import parse_uri

from tests.phones.handsets import eventually, socket_to
from tests.table import table
from vtt import Refusal
from vtt.files.folders import ASSETS, user_folder
from vtt.phones import server
from vtt.phones.hub import Phones
from vtt.phones.seating import Seating


@pytest.fixture
def game(evening):
    return evening(table("skirmish", "A...G B...."))


def get(game, path, **headers):
    with closing(HTTPConnection("127.0.0.1", urlsplit(game.phones.address).port, timeout=30)) as connection:
        connection.request("GET", path.replace("KEY", game.phones.seating.key), headers=headers)
        response = connection.getresponse()
        return response.status, response.read()


def goodbye(connection):
    """The code with which the server closes it."""
    with pytest.raises(ConnectionClosed) as closed:
        while True:
            connection.recv(30)
    return closed.value.rcvd and closed.value.rcvd.code


def test_the_key_gives_the_pages_files(game):
    for file in (ASSETS / "phone").iterdir():
        assert get(game, f"/KEY/{file.name.removesuffix('index.html')}") == (200, file.read_bytes())


@pytest.mark.parametrize(
    "path", ["/", "/page.js", "/wrong/", "/KEYx/", "/KEY", "/KEY/../libraries/aim/gear.toml", "/KEY/phones.json"]
)
def test_any_other_path_gets_nothing(game, path):
    assert get(game, path) == (404, b"")


def test_a_page_of_another_origin_gets_nothing_even_with_the_key(game):
    assert get(game, "/KEY/page.js", Origin="http://elsewhere.test") == (404, b"")
    for origin in ("http://elsewhere.test", "null", None):
        with pytest.raises(InvalidStatus, match="404"):
            socket_to(game.phones.address, 1, origin=origin)


def test_a_new_key_sends_everyone_away_and_spoils_the_old_code(game):
    ann, old = game.join("A"), game.phones.address
    game.phones.renew_key()
    assert goodbye(ann.socket) == server.Goodbye.REMOVED
    with pytest.raises(InvalidStatus, match="404"):
        socket_to(old, 1)
    assert game.join(name=1)["screen"] == "pick"


@pytest.mark.parametrize(
    "message",
    [
        "not JSON",
        b"\xff",
        '{"n": 1, "do": "order", "text": "GM: remove G"}',
        '{"n": 1, "do": "ping", "at": [NaN, 0]}',
        '{"n": 1, "do": "frame", "width": 99999, "height": 100, "square": 20}',
        '{"n": 1, "do": "press", "id": "x", "moment": "", "order": "undo"}',
    ],
)
def test_a_broken_message_ends_that_phones_socket_alone(game, message):
    ann, bob = game.join(), game.join("B")
    ann.socket.send(message)
    assert goodbye(ann.socket) == server.Goodbye.MISBEHAVED
    assert bob.tap_twice((1, 1)) == ""


def test_a_long_message_ends_the_socket(game):
    ann = game.join()
    ann.socket.send(" " * server.MOST_BYTES + json.dumps({"n": 1, "do": "pan", "at": [0, 0]}))
    assert goodbye(ann.socket) == 1009


def test_a_flood_ends_the_socket(game):
    ann = game.join()
    with pytest.raises(ConnectionClosed):
        for _ in range(100 * server.BURST):
            ann.socket.send("")
            ann.socket.recv(30)
    assert goodbye(ann.socket) == server.Goodbye.MISBEHAVED


def test_a_full_table_turns_away_a_new_phone_but_not_one_that_comes_back(game):
    with ExitStack() as stack:
        first, *_ = [stack.enter_context(socket_to(game.phones.address, n)) for n in range(server.MOST_PHONES)]
        eventually(lambda: len(game.phones.connected) == server.MOST_PHONES, game.serve)
        assert goodbye(stack.enter_context(socket_to(game.phones.address, 99))) == server.Goodbye.FULL
        assert game.join(name="0")["screen"] == "pick"
        assert goodbye(first) == server.Goodbye.REPLACED


def test_silent_connections_give_way_and_lock_nobody_out(game):
    ann, place = game.join("A"), ("127.0.0.1", urlsplit(game.phones.address).port)
    with ExitStack() as stack:
        silent = [stack.enter_context(socket.create_connection(place, 3)) for _ in range(server.MOST_STRANGERS + 1)]
        assert silent[0].recv(1) == b""
        assert game.join("B")["screen"] == "play"
        assert ann.tap_twice((1, 0)) == ""


def test_a_phone_that_stops_reading_holds_up_nobody_and_is_dropped(game, monkeypatch):
    bob, place, name = game.join("B"), urlsplit(game.phones.address), "9" * 32
    monkeypatch.setattr(server, "SENDING_SECONDS", 0.3)
    greeting = ClientProtocol(
        parse_uri(f"ws://{place.netloc}{place.path}socket/{name}"), origin=f"http://{place.netloc}"
    )
    with socket.create_connection(("127.0.0.1", place.port), 30) as stuck:
        stuck.sendall(greeting.connect().serialize())
        link = eventually(lambda: game.phones._server.links.get(name))
        link.show({"more than the system will buffer": "x" * 20_000_000})
        assert bob.tap_twice((1, 1)) == ""
        assert eventually(lambda: game.phones.connected == [bob.name], game.serve)


def test_a_port_that_is_taken_is_named(game):
    port = urlsplit(game.phones.address).port
    with pytest.raises(Refusal, match=rf"127\.0\.0\.1:{port}: .*in use\."):
        Phones(print, "127.0.0.1", port)


def test_the_key_and_the_seats_are_in_the_data_folder_and_not_in_the_save(evening, tmp_path):
    game = evening(table("skirmish", "A...G", save=tmp_path / "game.vtt"))
    ann = game.join("A", name="abcdef" * 5)
    ann.tap_twice((1, 0))
    stored, save = (user_folder() / "phones.json").read_bytes(), (tmp_path / "game.vtt").read_bytes()
    for secret in (game.phones.seating.key.encode(), ann.name.encode()):
        assert secret in stored and secret not in save


def test_the_file_may_be_saved_from_notepad_and_a_spoilt_one_costs_only_the_seats():
    (seating := Seating()).assign("A", "1")
    file = user_folder() / "phones.json"
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert Seating.load() == seating
    file.write_text('{"key": ""}')
    assert len(Seating.load().key) == 22


def test_a_small_view_is_not_held_back_for_the_last_one_to_be_acknowledged(game):
    name = game.join().name
    sending = game.phones._server.links[name]._connection.transport.get_extra_info("socket")
    assert sending.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
