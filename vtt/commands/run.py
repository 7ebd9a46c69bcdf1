"""`vtt run`"""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from pydantic import JsonValue

from vtt.commands.notices import print_notices
from vtt.engine.model.view import Audience
from vtt.engine.orders.refusal import Refusal
from vtt.engine.referees.odds import Odds
from vtt.engine.secrecy.outlook import Outlook
from vtt.files.errors import FileError, one_line
from vtt.files.opening import SavedGame, open_game
from vtt.files.reading import MOST_TEXT, lines_of, read_bytes, read_stream


def main(options: Namespace) -> int:
    audience = Audience(options.view)
    if options.json and audience != Audience.GM:
        raise FileError("--json", "gives the GM's view, so it cannot go with --view players")
    source = "standard input" if options.orders == "-" else options.orders
    lines = _orders(options.orders, source)
    with open_game(options.source, seed=options.seed, save=options.save) as game:
        refused, asked = _carry_out(game, lines, source)
        print_notices(game)
        if options.json:
            print(json.dumps(_report(game, refused, asked)))
        else:
            sys.stdout.writelines(f"{one_line(line)}\n" for line in _transcript(game, audience, asked))
            for number, reason in refused.items():
                print(one_line(f"{source}: line {number} was refused: {reason}"), file=sys.stderr)
    return 1 if refused else 0


def _carry_out(game: SavedGame, lines: list[str], source: str) -> tuple[dict[int, str], dict[int, Odds]]:
    """The reasons for refusals and the odds that were asked for, each by the number of its line."""
    refused, asked = dict[int, str](), dict[int, Odds]()
    if lines and game.save.path:
        game.log()  # A log that cannot be read must come to light before anything is written.
    for number, line in enumerate(lines, 1):
        try:
            if odds := game.play(line):
                asked[number] = odds
        except Refusal as refusal:
            refused[number] = str(refusal)
        if trouble := game.save.trouble:
            game.save.close()  # With no last try, so that the message is true.
            raise FileError(source, f"line {number} and what follows were not kept: {trouble}")
    return refused, asked


def _report(game: SavedGame, refused: dict[int, str], asked: dict[int, Odds]) -> dict[str, JsonValue]:
    return {
        **game.report(),
        "refused": [{"line": number, "reason": reason} for number, reason in refused.items()],
        "rolled": [*game.rolled],
        "odds": [
            {"hit": odds.hit, "mean": odds.mean, "drop": odds.drop, "provoked": [*odds.provoked]}
            for odds in asked.values()
        ],
    }


def _transcript(game: SavedGame, audience: Audience, asked: dict[int, Odds]) -> Iterator[str]:
    yield from game.log(audience)
    if game.question and (question := Outlook(game.rules, game.library, game.history.head, audience).question):
        choices = "".join(f" [{choice}]" for choice in question.choices)
        yield f"Waiting for {question.who}: {question.prompt}{choices}"
    if audience == Audience.GM:
        for number, odds in asked.items():
            chances = f"{odds.hit:.1%} to hurt, {odds.mean:.2f} damage on average, {odds.drop:.1%} to drop"
            yield f"Odds, line {number}: {chances}"


def _orders(name: str | None, source: str) -> list[str]:
    if name == "-":
        return lines_of(read_stream(sys.stdin.buffer, source, MOST_TEXT), source) if sys.stdin else []
    return [] if name is None else lines_of(read_bytes(Path(name), MOST_TEXT), source)
