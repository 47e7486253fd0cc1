"""Fencing: a crossword fought for territory."""
