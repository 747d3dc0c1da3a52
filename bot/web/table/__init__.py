"""The live table, a Mini App. `docs/live-table.md` describes its protocol."""
