"""A group's seasons."""
