"""The commands of the `briscola` program, one a file."""
