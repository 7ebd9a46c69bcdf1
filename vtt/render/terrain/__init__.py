"""Draws the board: ground, walls, fixtures and fog."""
