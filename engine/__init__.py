"""The game, pure and immutable. docs/interface.md lists the public modules."""
