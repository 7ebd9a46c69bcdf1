"""The referees that run the same rule code: at the table, as a trial, and for the odds."""
