"""Opposed d100 rolls and prepared encounters: the combat procedure of *Guardians of Utaemia*."""
