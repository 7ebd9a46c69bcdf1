"""The editor's tools. The stage hands its pointer to the one that is chosen."""
