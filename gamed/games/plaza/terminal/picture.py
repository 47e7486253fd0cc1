"""Draws the room from above."""

from collections.abc import Iterable

from gamed.games.plaza.messages import Pose
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.rules.floor import HEIGHTS
from gamed.games.plaza.rules.freeze import FROZEN_EFFECT
from gamed.games.plaza.rules.furniture import COLOURS
from gamed.games.plaza.rules.geometry import Tile
from gamed.games.plaza.rules.snowballs import blast
from gamed.games.plaza.rules.tag import VARIANTS
from gamed.games.plaza.terminal import symbols
from gamed.games.plaza.terminal.symbols import TEAMS, Symbol
from gamed.terminal.drawing import fit, ink, width_of, window
from gamed.terminal.view import Markup, Stage

TILE_COLUMNS = 2
TAGGERS = {effect for variant in VARIANTS for effect in variant.tagger_effects}


def avatar(pose: Pose, stage: Stage) -> Symbol:
    """An initial, or @ for the player, and then a sign of their state or team."""
    own = pose.seat == stage.seat
    team = TEAMS[COLOURS[pose.team - 1]] if pose.team else None
    letters = [c for c in stage.name_of(pose.seat) if c.isalnum() and width_of(c) == 1] or ["?"]
    sign = team.mark if team else " " if own else "".join(letters[1:2])
    background = "h231" if own else team.bright if team else "h223"
    if pose.effect in TAGGERS:
        sign, background = "!", "h208"
    elif pose.effect == FROZEN_EFFECT:
        sign, background = "*", "h159"
    foreground = team.deep if team and own else "h16"
    return Symbol(fit(("@" if own else letters[0]) + sign, 2), f"{foreground},bold", background)


def shown(symbol: Symbol, beneath: str = "h235") -> Markup:
    return ink(symbol.foreground, symbol.background or beneath), symbol.text


class Picture:
    """Once it is drawn, `legend` has the symbols that are in it."""

    def __init__(
        self, room: Mirror, stage: Stage, goal: Tile | None, bursts: Iterable[Tile]
    ) -> None:
        self.legend: dict[str, Symbol] = {}
        self._room = room
        over = self._over = dict[Tile, Symbol]()
        for ball in room.play.snowballs:
            tiles = blast(room.floor, tile_of(ball), ball.reach, ball.rays)
            over |= dict.fromkeys(filter(room.floor.walkable, tiles), symbols.DANGER)
        over |= {goal: symbols.GOAL} if goal else {}
        over |= {tile_of(ball): symbols.SNOWBALL for ball in room.play.snowballs}
        over |= dict.fromkeys(bursts, symbols.BURST)
        over |= {ball.tile: symbols.symbol_of(ball) for ball in room.balls.values()}
        own_last = sorted(room.poses.values(), key=lambda pose: pose.seat == stage.seat)
        over |= {tile_of(pose): avatar(pose, stage) for pose in own_last}

    def draw(self, columns: int, rows: int, centre: Tile) -> tuple[int, list[Markup], str]:
        """Its width, its lines, and arrows to whatever is out of sight."""
        plan = self._room.layout.plan
        width, height = len(plan[0]), len(plan)
        xs = window(width, columns // TILE_COLUMNS, centre.x)
        ys = window(height, rows, centre.y)
        drawn: list[Markup] = [[self._tile(Tile(x, y)) for x in xs] for y in ys]
        beyond = (xs.start > 0, ys.start > 0, ys.stop < height, xs.stop < width)
        arrows = "".join(arrow for arrow, more in zip("←↑↓→", beyond, strict=True) if more)
        return len(xs) * TILE_COLUMNS, drawn, arrows

    def _tile(self, tile: Tile) -> Markup:
        room, layout = self._room, self._room.layout
        if tile not in room.floor:
            return " " * TILE_COLUMNS
        layers = [symbols.ground(HEIGHTS.index(layout.plan[tile.y][tile.x]))]
        layers += [symbols.DOORWAY] * (tile == (layout.door_x, layout.door_y))
        layers += map(symbols.symbol_of, room.floor.stack(tile))
        layers += [self._over[tile]] if tile in self._over else []
        self.legend |= {layer.meaning: layer for layer in layers[-2:] if layer.meaning}
        return shown(layers[-1], [layer.background for layer in layers if layer.background][-1])
