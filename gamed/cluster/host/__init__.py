"""A node's rooms: owning them, taking them up, handing them over, and the ways to all rooms."""
