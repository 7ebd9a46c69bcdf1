"""The ruleset for any other game. It is built on `vtt.kit` alone, as one in another package would be."""
