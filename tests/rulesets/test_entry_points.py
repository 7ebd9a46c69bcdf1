import pytest

from vtt.rulesets import ruleset


@pytest.mark.parametrize(
    ("target", "message"),
    [
        ("brawl:RULESET", "must be a Ruleset with that `name`"),
        ("brawl:Brawl", "must be a Ruleset with that `name`"),
        ("gone:RULESET", "cannot be loaded from gone:RULESET: ModuleNotFoundError"),
    ],
)
def test_an_entry_point_that_could_not_reopen_its_saves_is_refused(brawl, tmp_path, target, message):
    (tmp_path / "site" / "brawl-1.0.dist-info" / "entry_points.txt").write_text(f"[vtt.rulesets]\nmine = {target}\n")
    with pytest.raises(ValueError, match=message):
        ruleset("mine")
