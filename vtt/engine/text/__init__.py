"""Pieces of English and of Markdown."""
