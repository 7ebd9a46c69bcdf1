"""Maps, libraries, saves and importers."""
