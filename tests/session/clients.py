"""Plays through a session, with no window."""

from vtt.files.settings import Settings
from vtt.session.client import Client
from vtt.session.senders import Sender
from vtt.session.session import Session


class Listener(Client):
    """A client that notes what a screen would show, and says yes when it is asked."""

    def __init__(self, session, sender):
        super().__init__(session, sender)
        self.events, self.complaints, self.remedies = [], [], {}

    def redraw(self):
        pass

    def show_step(self, before, *, travelled):
        self.events += self.update.events

    def complain(self, reason, *remedies):
        self.complaints.append(reason)
        self.remedies = dict(remedies)

    def ask_whether(self, title, text, yes):
        yes[1]()

    def ask_for_words(self, prompt, done):
        done("whistle")


def session_of(game):
    def fail(error, title):
        raise error

    return Session(game, Settings(), fail)


def player(session, *heroes):
    """With these heroes, or with the whole party."""
    return Listener(session, Sender(heroes=frozenset(heroes) or None))
