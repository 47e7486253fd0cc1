"""The core's messages for the beginning and the end of a match."""
