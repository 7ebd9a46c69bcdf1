"""The sidebar of a map that has no party yet: its rules, the heroes' names and the foes."""

import re
from collections.abc import Callable
from functools import cached_property, partial

from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import Rules
from vtt.rulesets import ruleset, ruleset_names
from vtt.ui.play.dialogs.add_creature import add_creature, add_heroes
from vtt.ui.play.map.stage import Stage
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.layout import ROW, STRETCH, Column
from vtt.ui.toolkit.widgets import SMALL, Look, Pen

HEIGHT = 320


def _about(name: str) -> str:
    """The first line of the ruleset's docstring, or why it cannot be loaded."""
    try:
        return (type(ruleset(name)).__doc__ or "").strip().partition("\n")[0]
    except ValueError as error:
        return str(error)


class SetupPanel:
    """The steps from a bare map to a fight."""

    def __init__(self, stage: Stage) -> None:
        self._stage = stage
        self._names = ""
        self.restart: Callable[[Rules], object] | None = None
        """Starts the same map again with other rules."""

    @cached_property
    def _rulesets(self) -> list[str]:
        return ruleset_names()

    @property
    def is_needed(self) -> bool:
        """Until there is a party. One that was named here is followed by its foes."""
        state = self._stage.seat.session.game.state
        sides = {creature.side for creature in state.creatures}
        awaits_foes = bool(self._names) and not state.round and "foes" not in sides
        return not state.away and ("party" not in sides or awaits_foes)

    def _choose(self, name: str) -> None:
        try:
            rules = ruleset(name)
        except ValueError as error:
            raise Refusal(str(error)) from None
        settings = self._stage.seat.shared.settings
        settings.rules = name
        settings.store()
        if self.restart and rules is not self._stage.seat.outlook.rules:
            self.restart(rules)

    def _place(self) -> None:
        if not (names := [name.strip() for name in re.split(r"[,;，、،]", self._names) if name.strip()]):
            raise Refusal("Type the heroes' names first, with commas between.")
        add_heroes(self._stage, names)

    def draw(self, pen: Pen, column: Column) -> None:
        def step(title: str) -> None:
            pen.text(title, column.row(30, 2), 17, bold=True)

        game = self._stage.seat.session.game
        if self.restart and game.is_bare:
            step("The rules")
            for cell, name in pen.grid(column, self._rulesets, 2, height=28):
                look: Look = "on" if name == game.rules.name else "plain"
                pen.button(cell, name.capitalize(), partial(self._choose, name), look=look, hint=partial(_about, name))
            pen.paragraph(_about(game.rules.name), column, SMALL, theme.MUTED)
            column.skip(8)
        if any(creature.side == "party" for creature in game.state.creatures):
            pen.paragraph("Click a hero to fill in the sheet.", column, SMALL, theme.MUTED)
        else:
            step("The heroes")
            self._draw_names(pen, column)
        step("The foes")
        pen.button(column.row(ROW), "Add from the library…", partial(add_creature, self._stage), icon="account-plus")

    def _draw_names(self, pen: Pen, column: Column) -> None:
        field, button = pen.row(column.row(ROW, 12), STRETCH, 70)
        change = partial(setattr, self, "_names")
        pen.field(
            field, "Names", self._names, lambda _: self._place(), change=change, placeholder="Ann, Bob, Cleo, Dev"
        )
        pen.button(button, "Place", self._place, hint="Then click where they stand.")
