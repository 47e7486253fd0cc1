"""`gamedctl play`: a client for the terminal, over gamed's own TCP protocol."""
