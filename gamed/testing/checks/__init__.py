"""The parts of `check_game`."""
