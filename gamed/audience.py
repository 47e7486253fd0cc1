"""The audiences that have no seat, for `Table.send`."""

SPECTATOR = 0  # The seat of someone who has none.
REPLAY = -1  # Those who will watch the recording, once the match is over.
