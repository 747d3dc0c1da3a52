"""Gets stale messages to Telegram, within its limits and through its failures."""
