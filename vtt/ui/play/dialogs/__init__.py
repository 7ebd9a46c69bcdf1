"""The GM's menus and dialogs during play."""
