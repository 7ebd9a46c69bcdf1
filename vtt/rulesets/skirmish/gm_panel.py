"""The buttons for the GM's orders in skirmish."""

from collections.abc import Iterator

from vtt.engine.library import Library
from vtt.engine.offers import Cell, Offer, Panel
from vtt.engine.words import GM, spelled
from vtt.rulesets.skirmish.content import Effect
from vtt.rulesets.skirmish.ledger import State
from vtt.rulesets.skirmish.panels import Line, heading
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


def _button(label: str, text: str, icon: str, hint: str = "", asks: str = "", after: str = "") -> Cell:
    return Cell(
        label, (Offer(label=label, text=text, icon=icon, hint=hint, asks=asks, after=after, actor=GM),), icon, hint
    )


def _awards(whom: str) -> Line:
    return tuple(_button(what, "award", icon, "", asks, f"{what.lower()} to {whom}") for what, icon, asks in _AWARDS)


def _general(state: State) -> Iterator[Line]:
    yield heading("Each of the party")
    yield (
        *_awards("the party"),
        _button("Rest", "rest", "campfire", "Refills HP and MP, and ends all effects but curses."),
    )
    yield heading("All foes")
    if state.ledger.options.finish_wounded:
        mercy = _button("Spare the Wounded", "spare the wounded", "heart", "Now they attack the Wounded too.")
    else:
        mercy = _button("Finish the Wounded", "finish the wounded", "skull", "Now they leave the Wounded alone.")
    yield (
        _button("Wake", "wake all", "alarm-light", "They come for the party."),
        _button("Lull", "lull all", "sleep", "They sleep until they are hurt or woken."),
    )
    yield (mercy,)


def _particular(library: Library, creature: Sheet) -> Iterator[Line]:
    name = spelled(creature.name)
    yield heading(creature.name)
    if creature.side == "party":
        yield _awards(name)
    else:
        yield _button("Wake", f"wake {name}", "alarm-light"), _button("Lull", f"lull {name}", "sleep")
    usual = [
        Offer(label=e.label, text=f"afflict {name} with {spelled(e.name)}", hint=summary(e), actor=GM)
        for e in library.all(Effect)
    ]
    measured = [
        Offer(
            label=e.name, text=offer.text, asks="What magnitude?" if e.magnitude else "For how many rounds?", actor=GM
        )
        for e, offer in zip(library.all(Effect), usual, strict=True)
        if not e.curse
    ]
    yield Cell("Add an effect", tuple(usual), "plus"), Cell("Add, with a number", tuple(measured), "numeric")
    for effect in creature.effects:
        yield (
            Cell(effect.label, hint=summary(effect)),
            _button("Remove", f"cure {name} of {spelled(effect.name)}", "close"),
        )
