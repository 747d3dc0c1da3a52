"""The Telegram bot. Internal: the public interface is listed in docs/interface.md."""
