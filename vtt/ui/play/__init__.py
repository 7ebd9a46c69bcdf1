"""A game being played, in the GM's window and in the players'."""
