"""A node's clients, whose rooms and whose lobby may be elsewhere."""
