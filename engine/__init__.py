"""The games, records, computer players and tournaments. docs/python.md shows what is public."""
