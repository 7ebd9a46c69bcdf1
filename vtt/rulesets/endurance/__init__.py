"""Contested rolls, Endurance and awareness: the combat chapter of *Worlds to Follow*."""
