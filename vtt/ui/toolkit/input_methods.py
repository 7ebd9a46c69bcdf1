"""Input methods, with which several keys compose one character, as in Chinese, Japanese and Korean."""

from functools import partial

import pygame
from pygame import Rect


class InputMethod:
    """Keeps the system's input method to the text fields, so that it does not eat the hotkeys.

    Text input stays on until one has been seen at work: without it, pygame cannot tell what a shifted key types.
    """

    def __init__(self) -> None:
        self._in_use = False
        self._is_on = True
        self._field: Rect | None = None
        pygame.key.start_text_input()

    def stray(self, composition: str) -> list[pygame.Event]:
        """A composition has begun while no field has the keyboard. Gives the key press that it swallowed."""
        letter = composition[-1:].lower()
        if not letter.isalpha():  # A dead key's accent is a composition too.
            return []
        self._in_use = True
        self.follow(None)
        press = partial(pygame.Event, key=ord(letter), mod=0, unicode=letter)
        return [press(pygame.KEYDOWN), press(pygame.KEYUP)] if letter.isascii() else []

    def follow(self, field: Rect | None) -> None:
        """Told where the field with the keyboard is, in the window's points. The list of candidates goes there."""
        if field and field != self._field:
            pygame.key.set_text_input_rect(field)
        self._field = field
        wanted = field is not None or not self._in_use
        if wanted != self._is_on:
            self._is_on = wanted
            (pygame.key.start_text_input if wanted else pygame.key.stop_text_input)()
