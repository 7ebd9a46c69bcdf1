"""The GM's orders that are particular to the Combat Log."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from vtt.engine.model.schema import dumped, validated
from vtt.engine.orders.gm import read_subject
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.rulesets.clog.ledger import Options, Referee


def _morale(referee: Referee, words: Words) -> None:
    words.maybe("check for", "check", "for")
    creature = read_subject(referee, words)
    referee.update(replace(creature, wavering=True))
    referee.note(
        f"{creature.name} will check morale when the log is closed.", creature, secret=creature.side != "party"
    )


def _assess(key: str, referee: Referee, words: Words) -> None:
    creature = read_subject(referee, words)
    line = referee.ledger.line(creature.name)
    deed = line.does("attack", "shoot") if key == "tn" else line.does("shoot")
    if deed is None:
        raise Refusal(f"{creature.name} has no order to {'attack or ' if key == 'tn' else ''}shoot.")
    if key == "tn":
        deed = replace(deed, tn=None if words.maybe("none") else words.number("a target number", 1, 20))
    else:
        deed = replace(deed, cover=None if words.maybe("none") else words.number("cover", 0, 4))
    referee.ledger = referee.ledger.with_line(line.with_deed(deed))
    referee.note(f"The GM assesses {creature.name}'s attack.", creature, secret=creature.side != "party")


def _set_options(referee: Referee, options: Options, news: str, *, secret: bool = False) -> None:
    referee.ledger = replace(referee.ledger, options=options)
    referee.note(news, secret=secret)


def _pause(referee: Referee, words: Words) -> None:
    pause = words.one_of(("on", "off"), "a setting of the pause")
    options = replace(referee.ledger.options, pause=pause == "on")
    _set_options(referee, options, f"The pause for target numbers is {pause}.", secret=True)


def _initiative(referee: Referee, words: Words) -> None:
    tn = words.number("the party's target number", 0, 6)
    options = replace(referee.ledger.options, initiative_tn=tn)
    _set_options(referee, options, f"The party wins the initiative on {tn} or less.")


def _modifier(referee: Referee, words: Words) -> None:
    """Adds a modifier, or takes it away if it is there."""
    name = words.text("a modifier such as wind")
    options = referee.ledger.options
    others = [old for old in options.modifiers if old.casefold() != name.casefold()]
    adds = len(others) == len(options.modifiers)
    options = validated(Options, {**dumped(options), "modifiers": [*others, name] if adds else others})
    _set_options(referee, options, f"Shots are {'now' if adds else 'no longer'} hampered by {name}.")


COMMANDS: dict[str, Callable[[Referee, Words], None]] = {
    "morale": _morale,
    "tn": partial(_assess, "tn"),
    "cover": partial(_assess, "cover"),
    "pause": _pause,
    "initiative": _initiative,
    "modifier": _modifier,
}
