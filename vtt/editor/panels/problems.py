"""The list of what is wrong with the map."""

import re
from collections.abc import Callable, Sequence
from functools import partial

from pygame import Rect

from vtt.board.squares import centre
from vtt.editor.model.map_objects import Kind, Ref, found_at, objects
from vtt.editor.panels.form_rows import heading
from vtt.engine.text.phrases import capitalised
from vtt.files.maps.draft import Draft, Problem
from vtt.render.palette import TONES
from vtt.ui.toolkit import theme
from vtt.ui.toolkit.hit_regions import Spot
from vtt.ui.toolkit.layout import ROW, STRETCH, cut
from vtt.ui.toolkit.widgets import SMALL, Pen

_MOST_LISTED = 100
_KINDS: dict[str, Kind] = {
    "creature": "creatures",
    "item": "items",
    "trap": "traps",
    "prop": "props",
    "hazard": "hazards",
}
_PLACE = re.compile(rf"^({'|'.join(_KINDS)}) (\d+)(?: \((.*?)\)(?=[,:])(?:, at(?=:))?)?")
"""A problem's text begins with the table of the file that it is about: `creature 2 (Ann), at`."""


def subject_of(draft: Draft, problem: Problem) -> Ref | None:
    if match := _PLACE.match(problem.text):
        ref = Ref(_KINDS[match[1]], int(match[2]) - 1)
        return ref if ref.number < len(objects(draft, ref.kind)) else None
    return next(iter(found_at(draft, centre(problem.at))), None) if problem.at else None


def plainly(problem: Problem) -> str:
    """`creature 2 (Ann), at: nobody…` as `Ann: nobody…`"""
    return capitalised(_PLACE.sub(lambda match: match[3] or match[0], problem.text[:400]))


def draw_problems(pen: Pen, side: Rect, problems: Sequence[Problem], go_to: Callable[[Problem], object]) -> None:
    """Lists the map's problems, in room that it cuts from the bottom of the panel."""
    if not problems:
        icon, words = pen.row(pen.cut(side, "bottom", ROW - 8, 6), 20, STRETCH, gap=6)
        pen.icon("check-circle-outline", icon, 18, TONES["good"])
        pen.text("No problems", words, SMALL + 1, theme.MUTED)
        return
    texts = [pen.lines(plainly(p), side.width - pen.px(48), SMALL)[:4] for p in problems[:_MOST_LISTED]]
    heights = [len(text) * pen.line_height(SMALL) + pen.px(10) for text in texts]
    rect = cut(side, "bottom", min(sum(heights) + len(heights) * pen.px(3) + pen.px(28), pen.px(220)), pen.px(8))
    head = pen.cut(rect, "top", 26)
    heading(pen, pen.column(head), f"Problems: {len(problems):,}")
    with pen.scrolled("problems", rect) as column:
        for problem, text, height in zip(problems, texts, heights, strict=False):
            row = column.take(height, pen.px(3))
            pen.fill(row, theme.BUTTON if pen.hovered(row) else theme.CARD, 6)
            pen.spot(Spot(row.copy(), problem.text, click=partial(go_to, problem)))
            pen.icon("alert-circle", pen.cut(row, "left", 32), 18, TONES["bad"])
            pen.cut(row, "top", 5)
            for line in text:
                pen.text(line, cut(row, "top", pen.line_height(SMALL)), SMALL)
