"""The map editor: its tools, their panels and the generator."""
