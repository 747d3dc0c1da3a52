"""The Italian catalogue."""
