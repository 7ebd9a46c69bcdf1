import pytest

from vtt.engine.text.markdown import escaped


@pytest.mark.parametrize(
    ("typed", "written"),
    [
        ("Giant Rat 2, d100+5 (bite)", "Giant Rat 2, d100+5 (bite)"),
        ("![x](http://a) &amp;", r"!\[x\](http:\//a) \&amp;"),
        ("- one\n    # two", r"\- one \# two"),
        ("1. ~~gone~~\\", r"1\. \~\~gone\~\~\\"),
    ],
)
def test_text_is_never_read_as_markup(typed, written):
    assert escaped(typed) == written
