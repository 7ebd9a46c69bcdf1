"""What each side knows, and what each audience is shown."""
