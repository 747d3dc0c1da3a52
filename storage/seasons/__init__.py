"""Seasons, and what they and the history keep of finished tournaments."""
