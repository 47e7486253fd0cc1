"""Carries payloads over sockets: TCP, WebSockets, other dialects and the PROXY header."""
