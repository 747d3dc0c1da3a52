"""Tables in the chat: the lobby, each hand, the group's message, and looking back."""
