"""Bots that play whatever the room offers, and go where the people are."""
