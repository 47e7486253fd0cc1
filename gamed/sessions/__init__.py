"""One connection's conversation: its login, its commands, and its visits to rooms."""
