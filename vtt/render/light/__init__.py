"""Fog, light and darkness: a coarse map of them is made from a view, and multiplied over the ground."""
