"""Endgame: two against two in zero gravity."""
