"""The phones at one game: which heroes each holds, and who has finished the turn."""

from collections.abc import Mapping
from dataclasses import dataclass

from vtt.engine.model.view import Audience, Token
from vtt.engine.orders.refusal import Refusal, listed
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.token_pictures import WithOwnTokens
from vtt.phones.images import SharedImages
from vtt.phones.phone import Phone
from vtt.phones.seating import Seating
from vtt.session.messages import EndTurn
from vtt.session.session import Session


@dataclass(frozen=True)
class Hero:
    token: Token
    holder: str | None
    """The name of its phone."""
    place: str | None
    """None if it is on the map in play. Empty if the players do not know the name of its own."""


class PhoneClients:
    """The phones' clients of one session. A phone that holds a hero keeps its client while it sleeps."""

    def __init__(self, session: Session, seating: Seating) -> None:
        self.seating = seating
        self.phones: dict[str, Phone] = {}
        self._session = session
        self._images = SharedImages(WithOwnTokens(session.game.save.pictures))

    @property
    def _outlook(self) -> Outlook:
        return self._session.outlook(Audience.PLAYERS)

    @property
    def heroes(self) -> list[Hero]:
        """The party, as the players know it."""
        here = [(token, None) for token in self._outlook.view.tokens if token.side == "party"]
        away = [(absent.token, absent.place) for absent in self._outlook.away]
        return [Hero(token, self.seating.holder(token.name), place) for token, place in (*here, *away)]

    def seat(self, connected: Mapping[str, object]) -> None:
        """Gives each connected phone a client, and each client its heroes."""
        for name in connected:
            if name not in self.phones:
                self.phones[name] = Phone(self._session, self._images)
        heroes = self.heroes
        for name, phone in [*self.phones.items()]:
            phone.hold(tuple(hero.token.name for hero in heroes if hero.holder == name))
            if not phone.heroes and name not in connected:
                self.phones.pop(name).leave()

    def close(self) -> None:
        for phone in self.phones.values():
            phone.leave()

    def refresh(self) -> None:
        for phone in self.phones.values():
            phone.redraw()

    def claim(self, phone: str, hero: str) -> None:
        self.seating.claim(phone, hero)
        self.refresh()

    def give_up(self, phone: str, hero: str) -> None:
        if self.seating.holder(hero) == phone:
            self.seating.free([hero])
            self.refresh()

    def is_done(self, hero: Hero) -> bool:
        """Its player says so. One that no phone holds is played at the table, and is done when it has nothing left."""
        if hero.holder is None:
            return not hero.token.ready
        return hero.holder in self.phones and self.phones[hero.holder].is_done

    def awaited(self, but: Phone | None = None) -> list[str]:
        """The heroes whose turn it is and who are not done."""
        turn = self._outlook.turn
        acting = (hero for hero in self.heroes if turn and hero.token.name in turn.names and hero.place is None)
        return [h.token.name for h in acting if not self.is_done(h) and not (but and h.token.name in but.heroes)]

    def mark_done(self, phone: Phone, done: bool) -> None:
        """If that leaves nobody to wait for, it ends the party's turn."""
        phone.cancel()
        phone.is_done = done
        self.refresh()
        turn = self._outlook.turn
        if done and turn and turn.side == "party" and not self.awaited() and not self._outlook.question:
            phone.send(EndTurn())

    def end_turn(self, phone: Phone) -> None:
        if others := self.awaited(but=phone):
            raise Refusal(f"{listed(others, 'and')} {'is' if len(others) == 1 else 'are'} not done yet.")
        phone.cancel()
        phone.send(EndTurn())
