"""Fencing in `gamedctl play`."""
