"""`vtt run`"""

import json
import sys
from argparse import Namespace
from collections.abc import Iterator
from pathlib import Path

from pydantic import JsonValue

from vtt.engine.odds import Odds
from vtt.engine.refusal import Refusal
from vtt.engine.view import Audience
from vtt.files.errors import FileError, one_line
from vtt.files.opening import SavedGame, open_game
from vtt.files.reading import MOST_TEXT, lines_of, read_bytes, read_stream


def main(options: Namespace) -> int:
    audience = Audience(options.view)
    if options.json and audience != Audience.GM:
        raise FileError("--json", "gives the GM's view, so it cannot go with --view players")
    source = "standard input" if options.orders == "-" else options.orders
    lines = _orders(options.orders, source)
    refused, odds = list[tuple[int, str]](), list[tuple[int, Odds]]()
    with open_game(options.source, seed=options.seed, save=options.save) as game:
        if lines and game.save.path:
            game.log()  # Damage in the log must come to light before anything is written.
        for number, line in enumerate(lines, 1):
            try:
                if result := game.play(line):
                    odds.append((number, result))
            except Refusal as refusal:
                refused.append((number, str(refusal)))
            if game.save.trouble:
                raise FileError(source, f"line {number} and what follows were not kept: {game.save.trouble}")
        if options.json:
            extra: dict[str, JsonValue] = {
                "refused": [{"line": number, "reason": reason} for number, reason in refused],
                "rolled": [*game.rolled],
                "odds": [{"hit": o.hit, "mean": o.mean, "drop": o.drop, "provoked": [*o.provoked]} for _, o in odds],
            }
            print(json.dumps(game.report() | extra))
        else:
            sys.stdout.writelines(f"{one_line(line)}\n" for line in _transcript(game, audience, odds))
            for number, reason in refused:
                print(one_line(f"{source}: line {number} was refused: {reason}"), file=sys.stderr)
    return int(bool(refused))


def _transcript(game: SavedGame, audience: Audience, odds: list[tuple[int, Odds]]) -> Iterator[str]:
    yield from game.log(audience)
    question = game.question
    if question and (audience == Audience.GM or (question.side == "party" and not question.secret)):
        yield " ".join([f"Waiting for {question.who}: {question.prompt}", *(f"[{c}]" for c in question.choices)])
    for number, o in odds if audience == Audience.GM else ():
        yield f"Odds, line {number}: {o.hit:.1%} to hurt, {o.mean:.2f} damage on average, {o.drop:.1%} to drop"


def _orders(name: str | None, source: str) -> list[str]:
    if name == "-":
        return lines_of(read_stream(sys.stdin.buffer, source, MOST_TEXT), source) if sys.stdin else []
    return [] if name is None else lines_of(read_bytes(Path(name), MOST_TEXT), source)
