"""Rooms that players build and keep, in any game that lets them."""
