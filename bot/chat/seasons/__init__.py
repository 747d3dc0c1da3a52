"""/season and /history."""
