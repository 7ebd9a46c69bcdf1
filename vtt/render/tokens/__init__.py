"""Draws creatures and loot."""
