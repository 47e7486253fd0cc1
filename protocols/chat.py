"""The core's messages for the lobby's chat, and for reports."""
