import pytest

from tests.editor.drawing import Drawing


@pytest.fixture
def ed(app):
    """The editor, on a new map."""
    app.editing.edit_file(app, None)
    return Drawing(app)
