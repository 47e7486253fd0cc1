"""The core's messages for a player's name and the recovery of their account."""
