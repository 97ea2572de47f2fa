"""Messages to a group chat: who won, and what is on."""
