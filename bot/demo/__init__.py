"""The demo: the one part of the bot that knows of the playground."""
