"""The players' window, and the GM's controls for it."""
