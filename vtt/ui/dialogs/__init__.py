"""The dialogs that play and the editor share."""
