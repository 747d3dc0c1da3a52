"""The web front end: the server, who is asking, and the live table."""
