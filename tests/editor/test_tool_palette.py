"""The palette holds as many tools as the editor is given."""

from itertools import combinations

import pytest

from vtt.editor.tools.tool import Tool


def with_tools(ed, count):
    """Adds tools that have no key until there are `count`, and gives the last."""
    for number in range(len(ed.screen.tools), count):
        kind = type("Extra", (Tool,), {"name": f"Tool {number + 1}", "icon": "stairs", "hint": "Does nothing."})
        ed.screen.tools.append(kind(ed.screen.context))
    ed.window.refresh()
    ed.frame()
    return ed.screen.tools[-1]


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080)])
@pytest.mark.parametrize("count", [29, 30])
def test_thirty_tools_and_the_brushs_terrains_are_all_in_view(ed, size, count):
    ed.window.native.size = size
    last = with_tools(ed, count)
    ed.click("Brush")
    names = {tool.name for tool in ed.screen.tools}
    at_left = [spot for spot in ed.window.spots if spot.click and spot.rect.right <= ed.window.stage.left]
    cells = [spot.rect for spot in at_left if spot.label in names][: len(ed.screen.tools)]
    assert len(cells) >= count and len({cell.height for cell in cells}) == 1 and cells[0].height >= 40
    assert not any(a.colliderect(b) for a, b in combinations(cells, 2))
    assert {"Floor", "Nothing", "Walls round it"} <= {spot.label for spot in at_left}
    ed.click(last.name)
    assert ed.screen.tool is last


def test_tools_that_do_not_fit_are_scrolled_to(ed):
    last = with_tools(ed, 60)
    assert last.name not in ed.labels
    ed.click("Select")
    ed.wheel(-20)
    ed.click(last.name)
    assert ed.screen.tool is last
