"""Tournaments: their formats, teams, rounds and standings."""
