"""Plaza's messages about teams."""

from protocols.vocabulary import Command


class Approach(Command, type=0x8401):
    """
    You are on your way to the gate of that `team`, or with an empty one no longer. If the timer is
    started before you get there, you are put on it. A `Walk` that ends on a gate says as much.
    """

    team: str
