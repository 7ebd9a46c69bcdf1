"""Draws text and icons."""
