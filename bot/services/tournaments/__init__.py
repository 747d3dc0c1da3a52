"""Running a tournament. Every change to its competition goes through `advance.apply`."""
