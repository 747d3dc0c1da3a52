"""People and groups, and what is kept about them."""
