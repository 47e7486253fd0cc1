"""Endgame's bots."""
