"""Tournaments in the chat: what the group, each player and the organisers see and do."""
