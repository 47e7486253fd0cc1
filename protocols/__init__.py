"""Bytes to messages and back: the wire format, its transports and a client."""
