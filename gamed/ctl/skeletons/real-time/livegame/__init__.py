"""Livegame: a race for coins, in real time."""
