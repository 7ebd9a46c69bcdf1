"""Programs that were written against a release keep working, and files that it stored keep opening."""

from tests.promises.listing import REQUIRES, extended, promised, today


def test_all_that_was_promised_is_kept_and_all_that_is_new_is_listed(tmp_path):
    old, new = promised(), today(tmp_path)
    gone = {
        heading: words - new.get(heading, set()) for heading, words in old.items() if not heading.endswith(REQUIRES)
    }
    demanded = {
        heading: new.get(heading, set()) - words for heading, words in old.items() if heading.endswith(REQUIRES)
    }
    assert {heading: words for heading, words in (gone | demanded).items() if words} == {}
    assert extended(old, new) == old, "list what is new with `python -m tests.promises.listing`"
