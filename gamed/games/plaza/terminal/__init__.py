"""Plaza in `gamedctl play`: the room from above."""
