"""Which of a hotel's furniture shows each kind of ours, by its id in the client's furnidata."""

from collections.abc import Mapping
from typing import NamedTuple

from gamed.games.plaza.rules.furniture import COLOURS, KINDS


class Sprite(NamedTuple):
    """An item's state is sent times `scale`."""

    id: int
    scale: int = 1


def _coloured(prefix: str, *ids: int) -> dict[str, Sprite]:
    return {prefix + colour: Sprite(id) for colour, id in zip(COLOURS, ids, strict=True)}


_OWN = {
    "football": Sprite(3508, 0),
    **_coloured("football_goal_", 3514, 3519, 3515, 3523),
    **_coloured("football_counter_", 3522, 3512, 3496, 3506),
    "football_gate": Sprite(3516),
    "game_timer": Sprite(3525),
    "icetag_field": Sprite(3736),
    "icetag_pole": Sprite(3741),
    "rollerskate_field": Sprite(3792),
    "bunnyrun_field": Sprite(3909),
    "bunnyrun_pole": Sprite(3914),
    "banzai_tile": Sprite(3633),
    **_coloured("banzai_gate_", 3628, 3621, 3643, 3635),
    **_coloured("team_score_", 3644, 3623, 3615, 3626),
    "banzai_puck": Sprite(3641, 0),
    "banzai_teleport": Sprite(3642),
    "freeze_tile": Sprite(3757),
    "freeze_block": Sprite(3758, 1000),
    "freeze_exit": Sprite(3759),
    **_coloured("freeze_gate_", 3760, 3761, 3762, 3763),
}

# The ids of other furniture differ from hotel to hotel, so the games' own stand in for it. What is
# in the way must be seen, and so must what a rule may make of a tile.
_SPHERE = Sprite(3637)
_STAND_INS = {
    **{name: _OWN["freeze_block"] for name, kind in KINDS.items() if not kind.walkable},
    **dict.fromkeys(("platform", "plate"), _OWN["freeze_tile"]),
    **dict.fromkeys(("wired_rule", "switch"), _SPHERE),
    "rollerskate_pole": _OWN["icetag_pole"],
    "light_tile": Sprite(_OWN["banzai_tile"].id, 5),  # Lit, it is a tile that red has locked.
    "spinner": _OWN["banzai_teleport"],
    "finish": _OWN["freeze_exit"],
    **{f"football_team_gate_{colour}": _OWN[f"banzai_gate_{colour}"] for colour in COLOURS},
    **{f"football_spot_{colour}": _OWN["freeze_tile"] for colour in COLOURS},
}


def sprites(chosen: Mapping[str, int]) -> dict[str, Sprite]:
    """With an operator's choices, of which 0 hides a kind. Plain floor has none of its own."""
    table = _STAND_INS | _OWN
    for kind, id in chosen.items():
        table[kind] = Sprite(id, _OWN[kind].scale if kind in _OWN else 1)
    return {kind: sprite for kind, sprite in table.items() if sprite.id}
