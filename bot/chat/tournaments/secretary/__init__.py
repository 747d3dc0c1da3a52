"""The secretary at work: entering lists, taking scores, and telling the room."""
