"""Running a tournament. Every change to its bracket goes through `advance.apply`."""
