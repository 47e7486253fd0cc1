"""The core's messages for roles and sanctions."""

from protocols.vocabulary import Command


class Acknowledge(Command, type=0x0510):
    """You have read each `Notice` whose reason is `warning`. Until then, each login repeats it."""
