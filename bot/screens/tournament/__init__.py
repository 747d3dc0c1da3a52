"""What a tournament shows: to its group, to each player and to its organisers."""
