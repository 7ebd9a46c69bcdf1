"""A window as a client of the session."""

from collections.abc import Callable
from functools import partial

from vtt.board.squares import Square
from vtt.engine.model.events import Announced
from vtt.engine.model.view import Audience, Mark
from vtt.engine.secrecy.outlook import Outlook
from vtt.session.client import Client
from vtt.session.messages import Update
from vtt.session.senders import Sender
from vtt.session.session import Session
from vtt.ui.app import App
from vtt.ui.dialogs.common import Message, Prompt, nothing
from vtt.ui.dialogs.file_chooser import FileChooser
from vtt.ui.play.map.animation import Animation
from vtt.ui.play.map.card_layout import CardLayout
from vtt.ui.play.shared_map import SharedMap
from vtt.ui.toolkit.hit_regions import Action, Pos
from vtt.ui.viewport import Viewport
from vtt.ui.window import Window


class Seat(Client):
    """One window's place at the game. To a client it adds the camera, the animation and the dialogs."""

    def __init__(
        self, app: App, session: Session, sender: Sender, audience: Audience, window: Window, shared: SharedMap
    ) -> None:
        super().__init__(session, sender, audience)
        self._app = app if sender.gm else None
        self._channel.prepare = self.prepare
        self.window = window
        self.shared = shared
        self.pictures = self._channel.pictures
        self.viewport = Viewport(self.pictures)
        self.placing = CardLayout(self.viewport)
        self.animation = Animation()
        self.shows_threats = False
        self.suggested: tuple[Mark, ...] = ()
        """The path and the target of the suggestion that is open here."""
        self.resting_at: Pos | None = None
        """Where the pointer was at the last step. Until it moves on, it asks about nothing."""
        self._last_words: dict[tuple[str, Outlook], str] = {}
        self._secret_news: set[Announced] = set()
        self._animate(self.outlook)
        shared.add_skipper(self._skip)

    def leave(self) -> None:
        super().leave()
        self.shared.remove_skipper(self._skip)

    @property
    def app(self) -> App:
        """The whole program, which only the GM's seat has."""
        assert self._app, "The players' seat has no app."
        return self._app

    def select(self, name: str | None) -> None:
        if name and name != self.selected and self.controls(name) and not self.window.press:  # A drag cannot wait.
            self.shared.wait_for(partial(self.prepare, self.outlook, name))
        super().select(name)

    def redraw(self) -> None:
        self.window.refresh()

    def complain(self, reason: str, *remedies: tuple[str, Action]) -> None:
        self.window.complain(reason, *remedies)

    def ask_whether(self, title: str, text: str, yes: tuple[str, Action]) -> None:
        self.window.open(Message(title, text, (yes, ("Cancel", nothing))))

    def ask_for_words(self, prompt: str, done: Callable[[str], object]) -> None:
        """Words that changed nothing were refused, and are there to correct when the same is asked again."""

        def say(words: str) -> None:
            self._last_words = {(prompt, self.outlook): words}
            done(words)

        self.window.open(Prompt(prompt, say, self._last_words.get((prompt, self.outlook), "")))

    def show_step(self, before: Update, *, travelled: bool) -> None:
        if travelled or not self.update.is_new:
            self.animation.clear()
        if travelled:
            self.viewport.fit()
        self._animate(before.outlook)
        self.resting_at = self.window.pointer
        self.window.bubble = None
        if self.window.gesture:
            self.window.interrupt()

    def _animate(self, before: Outlook) -> None:
        """Queues the latest step's events, unless it was jumped to."""
        self._secret_news |= self.update.secret_news
        if self.update.is_new:
            self.animation.add(self.update.events, before, unfinished=self.update.awaits_answer)

    def _skip(self) -> bool:
        if busy := self.animation.busy:
            self.animation.finish()
            self.window.refresh()
        return busy

    @property
    def shown(self) -> Outlook:
        """The outlook that the animation has reached. A heading or a sheet must not tell how a roll will end."""
        past = self.animation.past
        return past if past and (self.on_sheet is None or self.on_sheet in past.state) else self.outlook

    @property
    def leader(self) -> str | None:
        party = [hero.name for hero in self.outlook.state.standing("party") if not hero.hidden]
        leader = self.shared.leader if self.shared.leader in party else next(iter(party), None)
        return leader if self.shared.party_follows else None

    def flip_leader(self, name: str) -> None:
        """Makes a hero the leader in both windows, or lets the leader go alone."""
        self.shared.party_follows, self.shared.leader = self.leader != name, name

    @property
    def focus(self) -> Square | None:
        """Where the action is: the last thing shown, or else the one whose turn it is."""
        turn = self.outlook.turn
        if not self.animation.busy and turn and len(turn.names) == 1:
            return self.outlook.state[turn.names[0]].at
        return self.animation.focus

    @property
    def may_be_watched(self) -> bool:
        """It shows the players' view, and they have no display of their own."""
        return self.audience == Audience.PLAYERS and self.shared.may_be_watched(self.window)

    def show_secret(self, what: str, show: Action, yes: str = "Show it") -> None:
        """Shows something, after asking if the players may be watching. A stray Enter must not say yes."""
        if self.may_be_watched:
            text = f"{what} Can the players see this screen?"
            self.window.open(Message("Show a secret?", text, (("Cancel", nothing), (yes, show))))
        else:
            show()

    def browse(self, chooser: FileChooser) -> None:
        """Opens a file chooser. Maps, saves and pictures are named for what is in them."""
        self.show_secret("The names of your files will be listed.", partial(self.window.open, chooser))

    def look_as(self, audience: Audience) -> None:
        """Flips the view. Nothing of the other may linger: not an animation, a card, a refusal or a selection."""
        self.shared.wait_for(partial(self.prepare, self.session.outlook(audience)))
        self.animation.skip()
        cards = [card for card in self.animation.cards if card not in self._secret_news]
        super().look_as(audience)
        self.animation.cards = cards

    def back_out(self) -> None:
        """What Escape does: it undoes one thing at a time."""
        if self.shared.skip():
            return
        if self.armed:
            self.armed = None
        elif self.panel:
            self.panel = None
        elif self.animation.cards:
            self.animation.cards.pop(0)
        elif self.looking_at:
            self.looking_at = None
        else:
            self.select(None)
