"""The bot as a night's secretary: lists, numbered tables, scores, money and print."""
