"""Reads what an organiser types or sends: lists of entries, results and names. All of it pure."""
