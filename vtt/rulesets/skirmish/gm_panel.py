"""The buttons for the GM's orders in skirmish."""

from collections.abc import Iterator

from vtt.engine.model.library import Library
from vtt.engine.model.offers import Cell, Cells, Panel, gm_button, gm_offer, heading
from vtt.engine.orders.words import spelled
from vtt.rulesets.skirmish.content import Effect
from vtt.rulesets.skirmish.ledger import State
from vtt.rulesets.skirmish.sheet import Sheet
from vtt.rulesets.skirmish.wording import summary

_AWARDS = (
    ("XP", "star", "How much XP?"),
    ("Morale", "fire", "How much morale? It can be negative."),
    ("Money", "cash", "How many dollars?"),
)


def gm_panel(state: State, library: Library, selected: Sheet | None) -> Panel:
    lines = [*_general(state), *(_particular(library, selected) if selected and selected.alive else ())]
    return Panel(title="Awards", icon="crown", rows=tuple(lines))


def _awards(whom: str) -> Cells:
    return tuple(
        gm_button(what, "award", icon, asks=asks, after=f"{what.lower()} to {whom}") for what, icon, asks in _AWARDS
    )


def _general(state: State) -> Iterator[Cells]:
    yield heading("Each of the party")
    yield (
        *_awards("the party"),
        gm_button("Rest", "rest", "campfire", "Refills HP and MP, and ends all effects but curses."),
    )
    verb, how = ("Close", "closed") if state.ledger.options.market else ("Open", "open")
    yield (gm_button(f"{verb} the market", f"market {how}", "store", "It has all of the library, between maps."),)
    yield heading("All foes")
    if state.ledger.options.finish_wounded:
        mercy = gm_button("Spare the Wounded", "spare the wounded", "heart", "Now they attack the Wounded too.")
    else:
        mercy = gm_button("Finish the Wounded", "finish the wounded", "skull", "Now they leave the Wounded alone.")
    yield (
        gm_button("Wake", "wake all", "alarm-light", "They come for the party."),
        gm_button("Lull", "lull all", "sleep", "They sleep until they are hurt or woken."),
    )
    yield (mercy,)


def _particular(library: Library, creature: Sheet) -> Iterator[Cells]:
    name = spelled(creature.name)
    yield heading(creature.name)
    if creature.side == "party":
        yield _awards(name)
    else:
        yield gm_button("Wake", f"wake {name}", "alarm-light"), gm_button("Lull", f"lull {name}", "sleep")
    usual = [gm_offer(e.label, f"afflict {name} with {spelled(e.name)}", hint=summary(e)) for e in library.all(Effect)]
    measured = [
        gm_offer(e.name, offer.text, asks="What magnitude?" if e.magnitude else "For how many rounds?")
        for e, offer in zip(library.all(Effect), usual, strict=True)
        if not e.curse
    ]
    yield Cell("Add an effect", tuple(usual), "plus"), Cell("Add, with a number", tuple(measured), "numeric")
    for effect in creature.effects:
        yield (
            Cell(effect.label, hint=summary(effect)),
            gm_button("Remove", f"cure {name} of {spelled(effect.name)}", "close"),
        )
