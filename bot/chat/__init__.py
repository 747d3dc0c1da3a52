"""The Telegram chat: a front end that calls services and keeps messages up to date."""
