"""The GM's orders for the whole table: its settings, a free roll, a word to the players, the end of a fight."""

from dataclasses import replace

from vtt.engine.model.dice import parse
from vtt.engine.model.events import Announced
from vtt.engine.model.state import SIDES
from vtt.engine.model.view import Side
from vtt.engine.orders.gm.arguments import Command, read_dice
from vtt.engine.orders.refusal import Refusal
from vtt.engine.orders.words import Words
from vtt.engine.referees.referee import GameReferee, Throw


def _numbers(referee: GameReferee, words: Words) -> None:
    how = words.one_of(("hidden", "shown"), "a way to treat the foes' numbers")
    referee.state = replace(referee.state, veiled=how == "hidden")
    referee.note(f"The foes' HP and defences are {how}.")


def _real_dice(referee: GameReferee, words: Words) -> None:
    rollers: dict[str, tuple[Side, ...]] = {"players": ("party",), "GM": ("foes",), "both": SIDES, "nobody": ()}
    words.maybe("for")
    who = words.one_of(rollers, "a choice of who rolls real dice")
    referee.state = replace(referee.state, real_dice=rollers[who])
    referee.note(f"Real dice are rolled by: {who}.")


def _roll(referee: GameReferee, words: Words) -> None:
    secret = words.maybe("secret", "secretly")
    dice = read_dice(words.rest("dice such as 3d6+2"))
    if not parse(dice).groups:
        raise Refusal(f"“{dice}” has no dice in it.")
    real = referee.state.real_dice
    referee.state = replace(referee.state, real_dice=())
    referee.roll(Throw("foes", dice, dice, secret=secret))
    referee.state = replace(referee.state, real_dice=real)


def _end_fight(referee: GameReferee, words: Words) -> None:
    if not referee.state.round:
        raise Refusal("No fight has started.")
    referee.state = replace(referee.state, round=0)
    referee.announce("The fight is over")


def _say(referee: GameReferee, words: Words) -> None:
    referee.tell(Announced(text=words.text("something to say"), lasting=True))


COMMANDS: dict[str, Command] = {
    "numbers": _numbers,
    "real dice": _real_dice,
    "roll": _roll,
    "end fight": _end_fight,
    "say": _say,
}
