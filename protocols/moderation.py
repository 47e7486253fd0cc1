"""The core's messages for roles and sanctions."""
