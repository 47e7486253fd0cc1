"""Fourfall: four in a row, for two teams."""
