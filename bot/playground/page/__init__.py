"""The playground's chats, in a browser."""
