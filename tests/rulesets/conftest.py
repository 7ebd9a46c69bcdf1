import pytest

# So that a failure in a shared assertion shows what differs.
pytest.register_assert_rewrite("tests.rulesets.situations")
