"""Reads the lists and results that organisers type or send. It knows nothing of Telegram."""
