"""The game, pure and immutable. Internal: see docs/interface.md for what is public."""
