"""What every feature of the chat is built from: buttons, screens, notices and requests."""
