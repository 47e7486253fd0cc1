"""Watching a tournament with no login: its table, its scores and one match, after any delay."""
