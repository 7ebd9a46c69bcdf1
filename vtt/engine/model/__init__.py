"""What a game is made of: its state, events, views, offers and libraries. All of it is immutable data."""
