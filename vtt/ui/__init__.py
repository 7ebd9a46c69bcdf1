"""Windows, input, panels and animation. Knows no rule and no ruleset by name."""
