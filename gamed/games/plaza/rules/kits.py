"""The football gate: a dressing room, not a team gate. A kit is worn over one's own figure."""

from gamed.games.plaza.rules import events

GATE = "football_gate"
FIRST_KIT = "ch-225-73.lg-275-92.sh-290-73"  # That of a gate that a builder has just placed.


def change_kit(event: events.WalkedOn) -> None:
    avatar, gate = event.avatar, event.item
    if gate.kind == GATE:
        again = avatar.kit_gate == gate.id
        avatar.kit_gate, avatar.kit = (None, "") if again else (gate.id, gate.kit)
