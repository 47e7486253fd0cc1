"""The daemon: assembly, settings, players, rooms and gamedctl."""
