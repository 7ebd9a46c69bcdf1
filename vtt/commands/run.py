"""`vtt run`"""

import json
import sys
from argparse import Namespace
from contextlib import closing
from pathlib import Path

from pydantic import JsonValue

from vtt.engine.odds import Odds
from vtt.engine.refusal import Refusal
from vtt.engine.report import report
from vtt.engine.view import Audience
from vtt.files.errors import FileError
from vtt.files.opening import open_game
from vtt.files.reading import MOST_TEXT, lines_of, read_bytes


def main(options: Namespace) -> int:
    audience = Audience(options.view)
    if options.json and audience != Audience.GM:
        raise FileError("--json", "gives the GM's view, so it cannot go with --view players")
    lines = _orders(options.orders)
    refused, odds = list[tuple[int, str]](), list[tuple[int, Odds]]()
    with closing(open_game(options.source, seed=options.seed, save=options.save)) as game:
        for number, line in enumerate(lines, 1):
            try:
                if result := game.play(line):
                    odds.append((number, result))
            except Refusal as refusal:
                refused.append((number, str(refusal)))
            if game.save.trouble:
                raise FileError(options.orders, f"line {number} and what follows were not kept: {game.save.trouble}")
        if options.json:
            extra: dict[str, JsonValue] = {
                "refused": [{"line": number, "reason": reason} for number, reason in refused],
                "rolled": [*game.rolled],
                "odds": [{"hit": o.hit, "mean": o.mean, "drop": o.drop, "provoked": [*o.provoked]} for _, o in odds],
            }
            print(json.dumps(report(game) | extra))
        else:
            print(*game.log(audience), sep="\n")
            question = game.question
            if question and (audience == Audience.GM or (question.side == "party" and not question.secret)):
                print(f"Waiting for {question.who}: {question.prompt}", *(f"[{c}]" for c in question.choices))
            for number, o in odds if audience == Audience.GM else ():
                print(f"Odds, line {number}: {o.hit:.1%} to hurt, {o.mean:.2f} damage on average, {o.drop:.1%} to drop")
            for number, reason in refused:
                print(f"{options.orders}: line {number} was refused: {reason}", file=sys.stderr)
    return int(bool(refused))


def _orders(name: str | None) -> list[str]:
    if name == "-":
        return lines_of(sys.stdin.buffer.read(), "standard input")
    return lines_of(read_bytes(Path(name), MOST_TEXT), name) if name else []
