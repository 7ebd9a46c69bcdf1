"""Written orders: reading them, and carrying them out."""
