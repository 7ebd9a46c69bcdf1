"""Skirmish: a d10 system on a grid, by Gravedust. Sides take turns, and the attack roll is the damage."""
