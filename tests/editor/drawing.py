"""A hand at the editor."""

import pygame

from tests.ui.driver import Hand

TWO_ROOMS = '''
format = 1
rules = "skirmish"
size = [20, 12]
grid = """
#########
#...#...#
#...+...#
#...#...#
#########
"""

[[creature]]
name = "Ann"
side = "party"
at = [1, 1]

[[creature]]
name = "Rat"
like = "Giant Rat"
side = "foes"
at = [7, 3]
'''


def editing(app, path, text=TWO_ROOMS):
    path.write_text(text)
    app.editing.edit_file(app, path)
    return Drawing(app)


def with_creature(app, folder, rules, keys):
    """A map with one creature, which is selected."""
    text = f'format = 1\nrules = "{rules}"\ngrid = "..."\ncreature = [{{ name = "Zed", at = [1, 0], {keys} }}]'
    ed = editing(app, folder / "one.toml", text)
    ed.stroke((1, 0))
    return ed


class Drawing(Hand):
    def __init__(self, app):
        super().__init__(app)
        self.frame()  # The map makes room for the zoom buttons once they have been drawn.

    @property
    def draft(self):
        return self.screen.context.draft

    @property
    def board(self):
        return self.draft.board

    @property
    def picture(self):
        """The grid, without the nothing to its right and below."""
        return "\n".join(row.rstrip() for row in self.board.grid).rstrip().split("\n")

    @property
    def problems(self):
        found = self.screen.problem_check.finish(self.draft)
        self.window.refresh()
        self.frame()
        return found

    @property
    def dialog(self):
        return self.window.dialogs[-1] if self.window.dialogs else None

    def point(self, point):
        self.frame()
        return self.screen.viewport.to_window(point)

    def use(self, tool, *squares):
        """Chooses a tool, then clicks one square or drags through several."""
        self.click(tool)
        self.stroke(*squares)

    def stroke(self, *squares):
        places = [self.at(square) for square in squares]
        self.drag(places[0], *places)

    def trace(self, *points):
        self.drag(*map(self.point, points))

    def reach(self, label):
        """Clicks something in the inspector, scrolling down to it."""
        self.frame()
        self.move((self.window.native.size[0] - 250, 300))
        self.wheel(100)
        for _ in range(30):
            if any(spot.label == label and spot.rect.height > 20 for spot in self.window.spots):
                break
            self.wheel(-5)
        self.click(label)

    def in_inspector(self):
        """The labels of all that it holds, from top to bottom."""
        self.move((self.window.native.size[0] - 250, 300))
        self.wheel(100)
        labels, scroll = {*self.labels}, self.window.scrolls["inspector"]
        while scroll.offset < scroll.most:
            self.wheel(-8)
            labels.update(self.labels)
        return labels

    def fill_in(self, label, text):
        self.reach(label)
        self.answer(text)

    def answer(self, text):
        """In place of what the field that has the keyboard holds."""
        self.type(str(text))
        self.key("enter")

    def drop(self, path):
        self.send(pygame.DROPFILE, file=str(path))
        self.frame()
