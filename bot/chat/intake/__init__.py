"""From Telegram to the handlers: updates are stored, then confirmed, then handled."""
