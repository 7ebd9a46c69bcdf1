"""Draws what comes and goes over the board: dice, blows, paths and areas."""
