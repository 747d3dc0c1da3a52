"""A tournament's commands and buttons."""
