from contextlib import ExitStack

import pytest

from tests.phones.handsets import Evening


@pytest.fixture
def evening():
    """Switches the phones on for a `tests.table.Table`."""
    with ExitStack() as stack:
        yield lambda game: stack.enter_context(Evening(game))
