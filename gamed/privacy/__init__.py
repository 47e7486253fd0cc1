"""A player's data: giving it to them, and erasing it."""
