"""Squares, terrain, thin walls, sight and paths. Imports nothing else of ours."""
