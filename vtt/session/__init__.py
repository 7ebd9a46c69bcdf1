"""A game at a table: who may do what, when the foes play, and what a click means. It needs no window."""
