"""Turngame: three in a row, for two players."""
