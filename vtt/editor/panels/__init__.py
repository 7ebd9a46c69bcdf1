"""The editor's side panels and their forms."""
