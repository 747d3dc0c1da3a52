"""What a room is shown: its tables, the buttons for a score, and the printed sheets."""
