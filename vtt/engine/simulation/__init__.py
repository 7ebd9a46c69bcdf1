"""The simulator, which plays a fight many times."""
