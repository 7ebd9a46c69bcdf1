"""The phones as the window handles them. All of this runs in the window's thread, between two frames."""

from collections.abc import Callable
from dataclasses import dataclass
from time import perf_counter

from vtt.board.squares import Point as BoardPoint
from vtt.engine.model.view import Mark
from vtt.engine.orders.refusal import Refusal
from vtt.files.errors import cause_of
from vtt.phones.addresses import EVERY_ADAPTER, addresses
from vtt.phones.clients import PhoneClients
from vtt.phones.page_data import quick_parts, slow_parts
from vtt.phones.phone import Phone
from vtt.phones.requests import ButtonPress, MapSize, Point, Request, Tap
from vtt.phones.seating import Seating
from vtt.phones.server import Goodbye, Link, Part, Server
from vtt.session.session import Session

PORT = 7420
_SECONDS_A_FRAME = 0.004
"""No further phone is begun on after so long, and the rest wait for the next frame."""


@dataclass(frozen=True)
class HostedGame:
    """A game, and what its windows do for the phones."""

    session: Session
    ping: Callable[[BoardPoint], object]
    show_marks: Callable[[tuple[Mark, ...]], object]
    """Shows the paths that players are choosing."""
    refresh: Callable[[], object]
    """What the windows show of the phones has changed."""


class Phones:
    """The server, the seats and the phones' clients. It outlasts a game, so that the players need not scan again."""

    def __init__(self, wake: Callable[[], object], host: str | None = None, port: int = PORT) -> None:
        """Raises Refusal if it cannot listen. `wake` is called from another thread when `serve` has work."""
        self.seating = Seating.load()
        self.seating.store()
        known = [address.host for address in addresses()]
        self.host = host or (self.seating.host if self.seating.host in known else None) or known[0]
        self.clients: PhoneClients | None = None
        self.paused = self.curtain = False
        self.shows_code = True
        """On the TV, until the GM puts it away, every hero has a phone, or a round has been played from phones."""
        self._round = 0
        self._is_full = False
        self._wake = wake
        self._server = self._listening(self.host, port)
        self.shown_host = known[0] if self.host == EVERY_ADAPTER else self.host
        self._hosted: HostedGame | None = None
        self._links: dict[str, Link] = {}
        """The phone that was served last comes last."""
        self._heard: dict[str, int] = {}
        self._numbers: dict[str, int] = {}
        self._marks: dict[str, tuple[Mark, ...]] = {}
        self._stale: set[str] = set()
        self._settings: object = None
        self._on_show: object = None

    def _listening(self, host: str, port: int) -> Server:
        try:
            return Server(host, port, self.seating.key, self._wake)
        except OSError as error:
            reason = cause_of(error).partition(" (while")[0]
            other = "`vtt play MAP --phones HOST:PORT` takes another address."
            raise Refusal(f"Phones cannot be served at {host}:{port}: {reason}. {other}") from None

    @property
    def address(self) -> str:
        """What the code holds."""
        return f"http://{self.shown_host}:{self._server.port}/{self.seating.key}/"

    @property
    def connected(self) -> list[str]:
        return sorted(self._links)

    def number_of(self, phone: str) -> int:
        """What the GM and its player call a phone, since its name is a secret of its own."""
        return self._numbers.setdefault(phone, len(self._numbers) + 1)

    @property
    def summary(self) -> str:
        """For the GM's button: how many are connected, or how many heroes are done once any is."""
        clients = self.clients
        if self.paused:
            return "Paused"
        if clients and any(phone.is_done for phone in clients.phones.values()):
            return f"{len(awaited)} to go" if (awaited := clients.awaited()) else "All done"
        return str(len(self._links))

    def close(self) -> None:
        self.attach(None)
        self._server.close()

    def attach(self, room: HostedGame | None) -> None:
        """Moves the phones to a game. With none, they show the curtain."""
        if self.clients and self._hosted:
            self.clients.close()
            self._hosted.show_marks(())
            self._hosted.refresh()
        self._hosted, self.clients = room, PhoneClients(room.session, self.seating) if room else None
        self._stale |= {*self._links}
        self._round = 0

    def move_to(self, host: str) -> None:
        """Listens at another of the laptop's addresses."""
        if self.host not in (host, EVERY_ADAPTER):
            old, self._server = self._server, self._listening(host, self._server.port)
            old.close()
            self.host, self._links = host, {}
            self.seating.present.clear()  # To a browser it is another site, where each phone has another name.
        self.shown_host = self.seating.host = host
        self.seating.store()

    def remove(self, phone: str) -> None:
        """Frees a phone's heroes, and sends it away. Only a new key keeps it from joining again."""
        if link := self._server.links.get(phone):
            link.close(Goodbye.REMOVED)
        self.seating.free(self.seating.seats.get(phone, ()))

    def renew_key(self) -> None:
        try:
            self.seating.renew()
        finally:
            self._server.key, self.shows_code = self.seating.key, True
            for link in self._server.links.values():
                link.close(Goodbye.REMOVED)

    def serve(self) -> bool:
        """Carries out what phones have asked, and sends the views that may have changed. False if there was no work."""
        began, worked = perf_counter(), self._take_stock()
        while perf_counter() < began + _SECONDS_A_FRAME or not worked:
            if not self._work():
                break
            worked = True
        if worked and self._hosted:
            self._marks = {name: marks for name, marks in self._marks.items() if name in self._links}
            self._hosted.show_marks(tuple(mark for name in sorted(self._marks) for mark in self._marks[name]))
        if worked and self._hosted and self._on_show != (on_show := (self._settings, self.connected, self.summary)):
            self._on_show = on_show
            self._hosted.refresh()
        return worked

    def _work(self) -> bool:
        """Does one short piece of work: a request before a stale view, and that before any slow part."""
        asking = (name for name, link in self._links.items() if link.inbox)
        if name := next(asking, None) or next(filter(self._is_stale, self._links), None):
            self._links[name] = link = self._links.pop(name)
            try:
                if link.inbox:
                    self._carry_out(name, link.inbox.popleft())
            finally:
                self._show(name, link)
            return True
        if self.clients is None or self.curtain:
            return False
        for name, link in reversed(self._links.items()):
            if (phone := self.clients.phones[name]).sheet_shown != phone.sheet_key:
                self._show_more(phone, link)
                return True
        return False

    def _take_stock(self) -> bool:
        """Notes who has come and gone, and what the GM has changed. True if anything has."""
        links = {name: link for name, link in self._server.links.items() if link.is_welcome}
        settings = self.paused, self.curtain, {**self.seating.seats}, self.clients, self.address, self.shows_code
        if links == self._links and settings == self._settings:
            return False
        self._links, self._settings, self._stale = links, settings, {*links}
        self.seating.present |= {*links}
        self._heard = {name: n for name, n in self._heard.items() if name in links or name in self.seating.seats}
        if self.clients:
            self.clients.seat(links)
            for phone in self.clients.phones.values():
                phone.sheet_shown = None
            is_full = bool(links) and all(hero.holder in links for hero in self.clients.heroes)
            self.shows_code &= self._is_full or not is_full
            self._is_full = is_full
        return True

    def _is_stale(self, name: str) -> bool:
        return name in self._stale or bool(self.clients and self.clients.phones[name].is_stale)

    def _carry_out(self, name: str, request: Request) -> None:
        if request.n <= self._heard.get(name, 0):
            return
        self._heard[name] = request.n
        if self.clients:
            phone = self.clients.phones[name]
            phone.refusal, phone.panel = "", None
            try:
                self._dispatch(phone, request)
            except Refusal as refusal:
                phone.refusal = refusal.public

    def _dispatch(self, phone: Phone, request: Request) -> None:
        match request:
            case MapSize():
                phone.frame = request
            case Point(do="pan"):
                phone.panned_to = request.at
            case _ if self.curtain or (self.paused and phone.hero):
                raise Refusal("The GM has paused the phones.")
            case ButtonPress():
                if request.id not in phone.buttons:
                    slow_parts(phone)  # The button may be one of those, and not yet made for this moment.
                phone.buttons.press(request)
            case Tap() if phone.selected:
                phone.tap(request)
            case Point() if self._hosted and phone.selected:
                self._hosted.ping(request.at)

    def _show(self, name: str, link: Link) -> None:
        self._stale.discard(name)
        self._marks[name] = ()
        parts: dict[str, Part] = {"heard": self._heard.get(name, 0), "refusal": "", "screen": "curtain"}
        parts["number"] = self.number_of(name)
        try:
            if self.clients:
                phone = self.clients.phones[name]
                phone.is_stale = False
                self.clients.seat(self._links)
                before, self._round = self._round, phone.outlook.preview.state.round
                self.shows_code &= not 0 < before < self._round
                if not self.curtain:
                    parts |= {"refusal": phone.refusal, **quick_parts(name, self.clients, paused=self.paused)}
                    if (prospect := phone.prospect) and prospect.go and not self.paused:
                        self._marks[name] = prospect.marks
        finally:  # After a fault the phone gets the curtain, and is not left waiting.
            link.show(parts)

    def _show_more(self, phone: Phone, link: Link) -> None:
        """Works on the slow parts, and sends them once they are whole."""
        phone.sheet_shown, before = phone.sheet_key, phone.sheet_shown  # A fault is not tried again in each frame.
        if phone.choices and phone.choices.work_ahead():
            phone.sheet_shown = before
        else:
            link.show(slow_parts(phone))
