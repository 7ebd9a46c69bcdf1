"""What the room hears. It is a client of the session with the players' view, whatever the windows show."""

from collections.abc import Callable, Iterator

from vtt.engine.model.blows import ShownAs
from vtt.engine.model.events import Fell, Healed, Hurt, Rolled, Walked
from vtt.engine.model.view import Audience
from vtt.engine.secrecy.outlook import Outlook
from vtt.session.messages import Update
from vtt.session.senders import WHOLE_PARTY
from vtt.session.session import Session
from vtt.ui.play.playback.beats import Beat, is_hand_to_hand
from vtt.ui.play.playback.player import BeatPlayer
from vtt.ui.sound.synthesis import Sound

_STRIDE_SECONDS = 0.17
_IMPACTS: dict[ShownAs | None, Sound] = {
    **dict.fromkeys(("slash", "stab", "bite", "claw", "arrow"), "cut"),
    **dict.fromkeys((None, "bash", "thrown"), "hit"),
    "fire": "fire",
    "frost": "frost",
    "lightning": "lightning",
    "acid": "acid",
    "magic": "magic",
    "healing": "healing",
}


class Soundtrack(BeatPlayer):
    """Plays the players' events as sounds, in step with their animation. A game has one, however many windows."""

    def __init__(self, session: Session, play: Callable[[Sound], None]) -> None:
        super().__init__()
        self._play = play
        session.join(WHOLE_PARTY, Audience.PLAYERS, self._receive)
        self._update = session.update(Audience.PLAYERS, is_new=False)
        self._due: list[Sound] = []
        self._turn_has_come = False
        self._next_stride = 0.0

    def _receive(self, update: Update) -> None:
        before, self._update = self._update, update
        if not update.is_new or update.scene != before.scene:
            self.clear()
            self._turn_has_come = False
        elif _has_swung(before.outlook, update.outlook):
            self._due.append("door")  # The map shows it at once too.
        if update.is_new:
            self.add(update.events, before.outlook, unfinished=update.awaits_answer)
            self._turn_has_come |= _turn_comes(before.outlook, update.outlook)

    def hurry(self) -> bool:
        """Skips with the windows. It says that it had nothing to skip, since nobody could see that it had."""
        self.skip()
        return False

    def advance(self, now: float, pace: float, *, audible: bool = True) -> None:
        self._play_until(now, pace)
        if now >= self._next_stride and any(isinstance(event, Walked) for event in self._current()[0].events):
            self._due.append("step")
        if "step" in self._due:
            self._next_stride = now + _STRIDE_SECONDS
        if self._turn_has_come and not self.busy:
            self._turn_has_come = False
            self._due += ["turn"] if _heroes_on_turn(self._update.outlook) else []
        due, self._due = self._due, []
        for sound in dict.fromkeys(due) if audible else ():
            self._play(sound)

    def _begin(self, beat: Beat, seconds: float) -> None:
        self._due += self._sounds_of(beat)

    def _sounds_of(self, beat: Beat) -> Iterator[Sound]:
        blow, state = beat.blow, self._update.outlook.state
        if blow and blow.look and beat.phase == "flight":
            is_spell = _IMPACTS[blow.look] not in ("cut", "hit")
            yield "cast" if is_spell else "swing" if is_hand_to_hand(blow) or blow.look != "arrow" else "shot"
        elif blow and beat.phase == "contact":
            yield "miss" if beat.missed else _IMPACTS[blow.look]
        for event in beat.events:
            match event:
                case Rolled():
                    yield "dice"
                case Walked():
                    yield "step"
                case Hurt() if not blow:
                    yield "hit"
                case Healed():
                    yield "healing"
                case Fell() if not (event.who in state and state[event.who].standing):
                    yield "fall"


def _has_swung(before: Outlook, after: Outlook) -> bool:
    """Whether a door that the party knew has opened or shut."""
    old, new = before.state.board.doors, after.state.board.doors
    if old is new:
        return False
    was_open = {(door.at, door.line): door.open for door in old}
    return any(was_open.get((door.at, door.line), door.open) != door.open for door in new)


def _heroes_on_turn(outlook: Outlook) -> set[str]:
    """Nobody, outside a fight."""
    state = outlook.state
    names = outlook.rules.turn(state).names if state.round and not outlook.exploring else ()
    return {name for name in names if name in state and state[name].side == "party"}


def _turn_comes(before: Outlook, after: Outlook) -> bool:
    heroes = _heroes_on_turn(after)
    return bool(heroes) and (before.state.round != after.state.round or heroes.isdisjoint(_heroes_on_turn(before)))
