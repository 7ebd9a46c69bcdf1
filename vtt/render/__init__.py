"""A view becomes pixels: terrain, tokens, fog and effects."""
