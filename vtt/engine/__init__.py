"""State, orders, dice, questions, history and views, for any ruleset. No pygame."""
