"""The steps from schema 5 to schema 6, which run in one transaction."""
