"""The web page that looks like a chat app."""
