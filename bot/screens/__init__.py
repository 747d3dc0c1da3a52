"""Every message that the bot shows, drawn from what is true when it is sent."""
