"""Masque: thieves in a crowd, each for themselves."""
