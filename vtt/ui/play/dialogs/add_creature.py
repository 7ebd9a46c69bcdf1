"""Adding creatures from the library, and the first steps of making a new one."""

from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice, zip_longest

from vtt.board.squares import Square
from vtt.engine.orders import build
from vtt.engine.orders.refusal import Refusal
from vtt.engine.ruleset import plain_token
from vtt.ui.dialogs.common import Option, Picker
from vtt.ui.dialogs.library_lists import about, recruits_of
from vtt.ui.play.dialogs.appearance_dialog import AppearanceDialog
from vtt.ui.play.dialogs.gm_menus import new_entry_option, offer_from_library
from vtt.ui.play.map import map_tools
from vtt.ui.play.map.stage import Stage

_PARTY_SIZE = 4
_SIDES = {"party": "Party", "foes": "Foe", "neutral": "Neutral"}


def add_creature(stage: Stage) -> None:
    seat = stage.seat
    options = seat.shared.wait_for(partial(_options, stage), "Reading the library")
    new = new_entry_option(seat, "creature", lambda name: _ask_where(stage, name, [name], blank=False))
    offer_from_library(seat, Picker("Add a creature", options, new=new))


def _options(stage: Stage) -> list[Option]:
    seat = stage.seat
    rules = stage.seat.outlook.rules
    library = seat.session.game.library
    recruits = recruits_of(rules, library).values()
    ready_made = set(library.names(rules.creature))
    heroes = [recruit.name for recruit in recruits if recruit.side == "party" and recruit.name in ready_made]
    options = []
    if party := heroes[:_PARTY_SIZE]:
        place_party = partial(_ask_where, stage, "the party", party, blank=False)
        options.append(Option("A whole party", place_party, "account-group", ", ".join(party)))
    for recruit in sorted(recruits, key=lambda creature: creature.side != "party"):
        blank = recruit.side == "party" and recruit.name not in ready_made
        hint = "Make your own." if blank else f"{_SIDES[recruit.side]}  ·  {about(rules, recruit)}"
        place = partial(_ask_where, stage, recruit.name, [recruit.name], blank=blank)
        portrait = partial(seat.viewport.painter.portrait, plain_token(recruit))
        options.append(Option(recruit.name, place, hint=hint, picture=portrait))
    return options


def add_heroes(stage: Stage, called: list[str]) -> None:
    """Asks where heroes of these names stand. They have blank sheets, or else those of the library's heroes in turn."""
    rules, library = stage.seat.outlook.rules, stage.seat.session.game.library
    ready_made = set(library.names(rules.creature))
    heroes = [recruit.name for recruit in recruits_of(rules, library).values() if recruit.side == "party"]
    if not (models := [name for name in heroes if name not in ready_made][:1] or heroes):
        raise Refusal("This ruleset's library has no heroes. Make one with “Add a creature”.")
    _ask_where(stage, "the party", [*islice(cycle(models), len(called))], blank=False, called=called)


def _ask_where(stage: Stage, who: str, names: list[str], *, blank: bool, called: Sequence[str] = ()) -> None:
    def place(square: Square) -> None:
        orders = (build.add(name, square, own) for name, own in zip_longest(names, called, fillvalue=""))
        stage.seat.order(*orders, then=lambda _: welcome())

    def welcome() -> None:
        seat = stage.seat
        newcomer = seat.session.game.state.creatures[-len(names)]
        if newcomer.side == "party":
            stage.use(None)
            seat.select(None if called else newcomer.name)  # A sheet would cover the next step, the foes.
        if blank:
            seat.window.open(AppearanceDialog(seat, newcomer.name, partial(_open_what_beckons, stage)))

    stage.use(map_tools.tapping(stage.seat, "Add a creature", f"Click where {who} stands.", place))


def _open_what_beckons(stage: Stage) -> None:
    stage.seat.panel = next((panel.title for panel in stage.panels.all if panel.beckons), None)
