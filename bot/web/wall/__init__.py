"""A tournament's wall page, for a television in the room and for the phones of those in it."""
