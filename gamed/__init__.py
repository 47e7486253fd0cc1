"""The daemon. The modules here are what a game imports; the packages are the core."""
