"""The phones in the windows. Only `code.py` is imported while they are off."""
