"""The map during play, and what floats over it."""
