"""Map files: reading, checking, writing and exporting them."""
