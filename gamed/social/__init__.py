"""What players are to each other: chat, private messages, friends and blocks."""
