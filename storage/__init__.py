"""SQLite, and all of the SQL. Internal: see docs/interface.md for what is public."""
