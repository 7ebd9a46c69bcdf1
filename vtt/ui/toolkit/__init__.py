"""Widgets, layout and input, for every screen."""
