"""Players' phones as clients of a session: a small server, and the data for the page that it serves."""
