"""The chat's own rows: updates that have come in, and messages that are to go out."""
