"""The core's messages for friends and private messages."""
