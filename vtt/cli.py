"""Parses the arguments, and imports only what the command needs."""

import argparse
import io
import os
import sys
from importlib import import_module
from pathlib import Path


def _positive(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number from 1, not {text!r}")
    return int(text)


def _address(text: str) -> tuple[str, int]:
    host, _, port = text.rpartition(":")
    if not (host and ":" not in host and port.isdecimal() and int(port) < 65536):
        raise argparse.ArgumentTypeError(f"must be HOST:PORT, such as 192.168.1.5:7420, not {text!r}")
    return host, int(port)


class _Version(argparse.Action):
    """Looks the version up only when it is asked for, since that is slow."""

    def __call__(self, parser: argparse.ArgumentParser, *_: object, **__: object) -> None:
        from importlib.metadata import version

        print(f"vtt {version('vtt')}")
        parser.exit()


def _options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        prog="vtt", description="A virtual tabletop that knows the rules. With no command, it opens the start screen."
    )
    parser.add_argument("--version", action=_Version, nargs=0, help="print the version and leave")
    parser.set_defaults(module="open_window", command="start")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, module: str, does: str) -> argparse.ArgumentParser:
        sub = commands.add_parser(name, help=does, description=f"{does[0].upper()}{does[1:]}.", allow_abbrev=False)
        sub.set_defaults(module=module, command=name)
        return sub

    def game(sub: argparse.ArgumentParser) -> argparse.ArgumentParser:
        sub.add_argument("source", metavar="MAP|SAVE", help="a file, or the name of a bundled map")
        return sub

    play = game(command("play", "open_window", "open straight into play"))
    play.add_argument("--table", nargs="?", type=int, const=-1, metavar="DISPLAY", help="add the players' window")
    phones = "let the players join from their phones, and print the address"
    play.add_argument("--phones", nargs="?", type=_address, const=(), metavar="HOST:PORT", help=phones)
    command("edit", "open_window", "open the map editor").add_argument("source", metavar="MAP", nargs="?")
    run = game(command("run", "run", "carry out written orders and print the log"))
    run.add_argument("orders", metavar="ORDERS", nargs="?", help="a file of orders, or - for standard input")
    run.add_argument("--view", choices=("players", "gm"), default="gm", help="whose log to print (default: gm)")
    for sub in (play, run):
        sub.add_argument("--save", type=Path, metavar="FILE", help="a new file to keep the game in")
    render = game(command("render", "render", "draw the whole board as a PNG"))
    render.add_argument("-o", "--output", type=Path, required=True, metavar="OUT.png")
    render.add_argument("--view", choices=("players", "gm"), default="players", help="(default: players)")
    render.add_argument("--square", type=_positive, default=48, metavar="PX", help="pixels a square (default: 48)")
    convert = command("import", "convert", "convert another tool's map")
    convert.add_argument("source", type=Path, metavar="FILE")
    convert.add_argument("-o", "--output", type=Path, required=True, metavar="MAP")
    convert.add_argument("--rules", default="skirmish", metavar="NAME", help="(default: skirmish)")
    check = command("check", "check", "list every problem in maps, libraries and saves")
    check.add_argument("files", nargs="+", metavar="FILE")
    simulate = command("simulate", "simulate", "play a fight many times to see if it is fair")
    simulate.add_argument("source", metavar="MAP")
    simulate.add_argument("--runs", type=_positive, default=1000, metavar="N", help="(default: 1000)")
    simulate.add_argument("--foes", nargs="+", metavar="NAME", help="who fights the party (default: the nearest group)")
    simulate.add_argument("--cores", type=_positive, metavar="N", help="(default: all)")
    for sub in (play, run, simulate):
        sub.add_argument("--seed", type=int, metavar="N", help="fixes the dice of a new game")
    for sub in (run, simulate):
        sub.add_argument("--json", action="store_true", help="print one JSON object")
    if arguments and arguments[0] in commands.choices:
        # Only so can an option stand between two files, as in `vtt run crypt --seed 1 orders.txt`.
        return commands.choices[arguments[0]].parse_intermixed_args(arguments[1:])
    return parser.parse_args(arguments)


def main(arguments: list[str] | None = None) -> int:
    """The exit status: 0 done, 1 an order was refused, 2 a file or argument cannot be used."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # numpy would start a thread a core, and none is used.
    options = _options(sys.argv[1:] if arguments is None else arguments)
    from vtt.files.errors import FileError

    try:
        # A mistyped folder is not created. An import may have a new one, for the map and its picture.
        path = options.output if options.command == "render" else getattr(options, "save", None)
        if path and not os.path.isdir(path.parent):  # noqa: PTH112 (unlike Path.is_dir, it never raises)
            raise FileError(path, f"cannot be written: there is no folder {path.parent}")
        status: int = import_module(f"vtt.commands.{options.module}").main(options)
        print(end="", flush=True)
    except FileError as error:
        print(error, file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    except OSError as error:
        os.dup2(os.open(os.devnull, os.O_WRONLY), 1)  # Or Python would try the same output again as it exits.
        if isinstance(error, BrokenPipeError):
            return 141
        print(FileError(error.filename or "vtt", error.strerror or str(error)), file=sys.stderr)
        return 2
    return status
