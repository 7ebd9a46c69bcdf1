"""Sounds that the program makes, and the speaker that plays them."""
