"""A room's theme: its floor, walls and sky. Only viewers draw it, and it changes no rule."""

from gamed.text import folded
from protocols.refusal import Refusal

PARK = "park"  # That of a room that names none.
THEMES = (PARK, "arena", "cafe", "club", "beach", "winter", "space")


def known_theme(typed: str) -> str:
    if (theme := folded(typed[:40]).replace("é", "e")) not in THEMES:
        choices = ", ".join(THEMES)
        raise Refusal("bad_value", f"there is no theme called {typed!r:.40}; try {choices}")
    return theme
