"""The editor's tools. The canvas hands its pointer to the one that is chosen."""
