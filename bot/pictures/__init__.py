"""Our deck and every picture that the bot sends."""
