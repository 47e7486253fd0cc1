"""Puzzle files. Each format's reader fills in a `Draft`, and `building` makes a puzzle of it."""
