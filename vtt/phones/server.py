"""The page's files and its socket, on one port and in a thread of their own. It knows nothing of the game."""

import asyncio
import json
import logging
import re
import socket
from collections import deque
from collections.abc import Callable, Mapping
from contextlib import suppress
from enum import IntEnum
from hmac import compare_digest
from http import HTTPStatus
from threading import Thread

from websockets.asyncio.server import ServerConnection, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request as HttpRequest
from websockets.http11 import Response

from vtt.files.folders import ASSETS
from vtt.phones.requests import Request, read_request

MOST_PHONES = 12
MOST_STRANGERS = 48
"""Connections that are not a phone's socket. The oldest gives way to a new one, so silent ones lock nobody out."""
MOST_BYTES = 2048
RATE, BURST = 20, 40
"""Messages a second, and at once."""
GREETING_SECONDS, SENDING_SECONDS = 5, 20

_FILES = {
    "": ("index.html", "text/html"),
    "page.css": ("page.css", "text/css"),
    **{f"{name}.js": (f"{name}.js", "text/javascript") for name in ("page", "link", "map", "parts", "dom")},
}
_SOCKET = re.compile(r"socket/([0-9a-f]{32})")
_POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src data:; frame-ancestors 'none'; connect-src"
_LOG = logging.Logger(__name__, logging.CRITICAL + 1)
"""A broken client is no news for the GM's terminal."""

Part = object
"""A named piece of a phone's view: JSON, or a function that makes JSON and may run in any thread."""


class Goodbye(IntEnum):
    """Why a socket is closed. The page comes back by itself, unless it was replaced or removed."""

    REPLACED = 4001
    REMOVED = 4002
    FULL = 4003
    MISBEHAVED = 1008


class Link:
    """One phone's open socket. The window's thread takes requests from `inbox`, and calls `show` and `close`."""

    def __init__(self, connection: ServerConnection) -> None:
        self.inbox: deque[Request] = deque()
        self.is_welcome = True
        """False once it has been told to go, however long it takes to."""
        self._connection = connection
        self._unsent: dict[str, Part] = {}
        self._sent: dict[str, str] = {}
        self._is_due = asyncio.Event()

    def show(self, parts: Mapping[str, Part]) -> None:
        """Sends the parts that differ from what the phone has. A slow phone skips to the latest."""

        def note() -> None:
            self._unsent |= parts
            self._is_due.set()

        self._connection.loop.call_soon_threadsafe(note)

    def close(self, why: Goodbye) -> None:
        self.is_welcome = False
        asyncio.run_coroutine_threadsafe(self._connection.close(why), self._connection.loop)

    async def write(self) -> None:
        try:
            while await self._is_due.wait():
                self._is_due.clear()
                parts, self._unsent = self._unsent, {}
                if message := await asyncio.to_thread(self._changes, parts):
                    await asyncio.wait_for(self._connection.send(message), SENDING_SECONDS)
        except (ConnectionClosed, TimeoutError):
            self._connection.transport.abort()

    def _changes(self, parts: dict[str, Part]) -> str | None:
        texts = {name: json.dumps(part() if callable(part) else part) for name, part in parts.items()}
        changed = [f"{json.dumps(name)}:{text}" for name, text in texts.items() if self._sent.get(name) != text]
        self._sent |= texts
        return f"{{{','.join(changed)}}}" if changed else None

    async def read(self, wake: Callable[[], object]) -> None:
        """Until the phone goes, or breaks a limit. An empty message asks whether the socket is alive."""
        clock = self._connection.loop.time
        allowance, then = float(BURST), clock()
        async for message in self._connection:
            now = clock()
            allowance, then = min(allowance + (now - then) * RATE, BURST) - 1, now
            if allowance < 0 or len(self.inbox) >= BURST:
                raise ValueError("too many messages")
            if message:
                self.inbox.append(read_request(message))
                wake()
            else:
                await self._connection.send("{}")


class Server:
    """Serves whoever has the key, until it is closed. Raises OSError if it cannot listen."""

    def __init__(self, host: str, port: int, key: str, wake: Callable[[], object]) -> None:
        """`wake` is called, in the server's thread, when a phone has come, gone or spoken."""
        self.key = key
        self.links: dict[str, Link] = {}
        """By the phone's name. It is replaced and never changed, so any thread may read it."""
        self._wake = wake
        self._files = {path: ((ASSETS / "phone" / name).read_bytes(), kind) for path, (name, kind) in _FILES.items()}
        self._strangers: list[ServerConnection] = []
        self._socket = socket.create_server((host, port))
        self.port: int = self._socket.getsockname()[1]
        self._loop = asyncio.new_event_loop()
        self._closing = asyncio.Event()
        self._thread = Thread(target=self._run, name="phones", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._loop.call_soon_threadsafe(self._closing.set)
        self._thread.join()

    def _run(self) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve())

    async def _serve(self) -> None:
        admit = self._admit

        class Counted(ServerConnection):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                # Or a view that follows another waits some 40 ms. asyncio does this only for sockets of its own.
                transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                admit(self)

        async with serve(
            self._talk,
            sock=self._socket,
            process_request=self._answer,
            create_connection=Counted,
            server_header=None,
            compression=None,
            open_timeout=GREETING_SECONDS,
            close_timeout=1,
            max_size=MOST_BYTES,
            logger=_LOG,
        ) as server:
            await self._closing.wait()
            for connection in (*self._strangers, *server.connections):
                connection.transport.abort()  # To say goodbye to a sleeping phone would hold up the window.

    def _admit(self, connection: ServerConnection) -> None:
        self._strangers = [*(other for other in self._strangers if not other.transport.is_closing()), connection]
        if len(self._strangers) > MOST_STRANGERS:
            self._strangers.pop(0).transport.abort()

    def _answer(self, connection: ServerConnection, request: HttpRequest) -> Response | None:
        """A file, or None to open the socket. Whatever is wrong with a request, it gets the same empty answer."""
        key, _, name = request.path.removeprefix("/").partition("/")
        hosts, origins = request.headers.get_all("Host"), request.headers.get_all("Origin")
        if compare_digest(key.encode(errors="replace"), self.key.encode()) and len(hosts) == 1:
            is_ours = origins == [f"http://{hosts[0]}"]
            if _SOCKET.fullmatch(name) and is_ours:
                return None
            if name in self._files and (is_ours or not origins) and request.path != f"/{key}":
                return _response(HTTPStatus.OK, *self._files[name], f"{_POLICY} ws://{hosts[0]}")
        return _response(HTTPStatus.NOT_FOUND, b"", "text/plain", f"{_POLICY} 'none'")

    async def _talk(self, connection: ServerConnection) -> None:
        assert connection.request
        phone = connection.request.path.rpartition("/")[2]
        if earlier := self.links.get(phone):
            earlier.close(Goodbye.REPLACED)
        elif len(self.links) >= MOST_PHONES:
            await connection.close(Goodbye.FULL)
            return
        self._strangers = [other for other in self._strangers if other is not connection]
        link = Link(connection)
        self.links = {**self.links, phone: link}
        self._wake()
        writing = asyncio.create_task(link.write())
        try:
            with suppress(ConnectionClosed, ValueError):
                await link.read(self._wake)
        finally:
            writing.cancel()
            self.links = {name: other for name, other in self.links.items() if other is not link}
            self._wake()
        await connection.close(Goodbye.MISBEHAVED)


def _response(status: HTTPStatus, body: bytes, kind: str, policy: str) -> Response:
    headers = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Connection": "close",
        "Cache-Control": "no-store",
        "Content-Security-Policy": policy,
        "Cross-Origin-Resource-Policy": "same-origin",
        "Referrer-Policy": "no-referrer",
        "X-Content-Type-Options": "nosniff",
    }
    return Response(status, status.phrase, Headers(headers), body)
