"""The Bot API's methods: only those that the bot uses."""
