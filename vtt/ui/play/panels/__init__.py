"""The panels at the edges of the play screen."""
