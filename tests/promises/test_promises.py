"""Programs that were written against a release keep working, and files that it stored keep opening."""

import ast
import inspect

from tests.promises.listing import MANUAL, REQUIRES, ROOT, extended, in_code, kept_members, members_of, promised, today
from vtt import kit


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


def test_the_manual_names_all_of_the_kit_and_no_member_that_it_lacks():
    assert {*kit.__all__} <= {*in_code(MANUAL)}
    for _, kind, by_position, members in kept_members():
        assert {*members} <= members_of(kind)
        assert not by_position or by_position == [*inspect.signature(kind).parameters][: len(by_position)]


def test_the_rulesets_that_an_outsider_copies_use_only_members_that_are_kept():
    """It goes by names alone, so one that is kept for any class, or that the ruleset defines itself, passes."""
    kept = {member for *_, members in kept_members() for member in members}
    ours = {member for _, kind, *_ in kept_members() for member in members_of(kind)} | members_of(kit.Library)
    builtin = {member for kind in (str, list, dict) for member in dir(kind)}
    for paths in (ROOT.glob("vtt/rulesets/freeform/*.py"), ROOT.glob("tests/examples/*.py")):
        nodes = [node for path in paths for node in ast.walk(ast.parse(path.read_text("utf-8")))]
        own = {node.target.id for node in nodes if isinstance(node, ast.AnnAssign)}
        used = {node.attr for node in nodes if isinstance(node, ast.Attribute) and ast.unparse(node.value) != "kit"}
        used |= {node.arg for node in nodes if isinstance(node, ast.keyword)} - {*in_code(MANUAL)}
        bodies = (part for node in nodes if isinstance(node, ast.ClassDef) for part in node.body)
        used |= {part.name for part in bodies if isinstance(part, ast.FunctionDef)}
        assert used & kept
        assert (used & ours) - kept - own - builtin == set()
