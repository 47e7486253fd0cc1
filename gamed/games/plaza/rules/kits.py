"""The football gate: a dressing room, not a team gate. A kit is worn over one's own figure."""

from gamed.games.plaza.rules import events

GATE = "football_gate"


def change_kit(event: events.WalkedOn) -> None:
    avatar, gate = event.avatar, event.item
    if gate.kind == GATE:
        again = avatar.kit_gate == gate.id
        avatar.kit_gate, avatar.kit = (None, "") if again else (gate.id, gate.kit)
