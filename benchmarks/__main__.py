"""Prints the table of docs/performance.md. The exit status is 1 if a target is missed."""

import argparse
import multiprocessing
import os
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from benchmarks.rows import HEADING, Row, measured

GROUPS = {
    "1080p": "frames:full_hd",
    "4k": "frames:ultra_hd",
    "light": "frames:lit_full_hd",
    "4k-light": "frames:lit_ultra_hd",
    "tomb": "frames:tomb",
    "bundled": "frames:bundled",
    "larger": "frames:larger",
    "unreachable": "frames:unreachable",
    "idle": "frames:idle",
    "sight": "sight:rows",
    "move": "steps:move",
    "odds": "steps:odds",
    "clicks": "steps:clicks",
    "actions": "stalls:actions",
    "tomb-actions": "stalls:tomb_actions",
    "start": "stalls:start_screen",
    "phones": "phones:rows",
    "launch": "processes:launch",
    "turn": "opponent:turn",
    "hordes": "hordes:rows",
    "opponent": "opponent:strength",
    "cores": "processes:cores",
    "memory": "processes:memory",
    "tomb-memory": "processes:tomb_memory",
    "saves": "processes:long_game",
    "kills": "processes:killed",
}


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument(
        "groups", nargs="*", metavar="GROUP", help=f"any of {', '.join(GROUPS)} (default: all but opponent)"
    )
    parser.add_argument(
        "--tomb", type=Path, metavar="FILE", help="the Universal VTT map that docs/performance.md names"
    )
    parser.add_argument("--monsters", type=Path, metavar="FILE", help="stat blocks for the library of the actions")
    options = parser.parse_args()
    if unknown := [name for name in options.groups if name not in GROUPS]:
        parser.error(f"there is no group {unknown[0]!r}; choose from {', '.join(GROUPS)}")
    for path in filter(None, (options.tomb, options.monsters)):
        if not path.is_file():
            parser.error(f"{path}: no such file")
    os.environ["VTT_BENCHMARK_MONSTERS"] = str(options.monsters or "")
    os.environ |= {"VTT_BENCHMARK_TOMB": str(options.tomb or ""), "SDL_VIDEODRIVER": "dummy"}
    os.environ |= {"PYGAME_HIDE_SUPPORT_PROMPT": "1", "OPENBLAS_NUM_THREADS": "1"}
    print(HEADING, flush=True)
    missed = False
    for name in options.groups or [name for name in GROUPS if name != "opponent"]:
        for row in _apart(GROUPS[name]):
            print(row, flush=True)
            missed |= row.missed
    return missed


def _apart(group: str) -> list[Row]:
    """In a process and a user folder of its own, so that it finds no cache warm and no memory taken."""
    context = multiprocessing.get_context("spawn")
    with tempfile.TemporaryDirectory() as home, ProcessPoolExecutor(1, context) as pool:
        os.environ["VTT_HOME"] = home
        return pool.submit(measured, group).result()


if __name__ == "__main__":
    sys.exit(main())
