"""The words beside the room: the timer, the scores, the players and the legend."""

from collections.abc import Mapping

from gamed.games.plaza.messages import Phase, Pose
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.rules.football import COUNTER
from gamed.games.plaza.rules.gestures import DANCES, Gesture
from gamed.games.plaza.terminal.picture import TAGGERS, avatar, shown
from gamed.games.plaza.terminal.symbols import TEAMS, Symbol
from gamed.terminal.drawing import BOLD, FAINT, fit, minutes
from gamed.terminal.view import Markup, Stage

LEGEND_COLUMNS = 19

_DOING: dict[str, str] = {
    Gesture.WAVE: "waves",
    Gesture.LAUGH: "laughs",
    Gesture.KISS: "blows a kiss",
    Gesture.THUMBS_UP: "approves",
    Gesture.CHEER: "cheers",
    Gesture.CRY: "cries",
    Gesture.SIT: "sits",
    **dict.fromkeys(DANCES, "dances"),
}


def status(room: Mirror) -> Markup:
    play, line = room.play, list[Markup]()
    if play.phase is Phase.LEAD_IN:
        line.append((BOLD, f"Starting in {play.seconds}  "))
    elif play.phase is not Phase.IDLE:
        line.append((BOLD, f"{minutes(play.seconds)}{' paused' * (play.phase is Phase.PAUSED)}  "))
    elif room.floor.showing("game_timer"):
        line.append((FAINT, f"{minutes(play.seconds)} not started  "))
    counters = {c: item.state for c in TEAMS for item in room.uncovered(COUNTER + c)}
    for colour, score in [*counters.items(), *((side.team, side.score) for side in play.sides)]:
        line += [TEAMS[colour].label(f"{colour.title()} {score}"), "  "]
    return line


def players(room: Mirror, stage: Stage, bots: set[int], columns: int) -> list[Markup]:
    poses = sorted(room.poses.values(), key=lambda pose: (pose.seat != stage.seat, pose.team))
    rows: list[Markup] = []
    for pose in poses:
        name = stage.name_of(pose.seat) + " (bot)" * (pose.seat in bots)
        name = fit(name, max(6, min(18, columns - 18)))
        rows.append([shown(avatar(pose, stage)), f" {name} ", _state(room, pose)])
    return rows


def legend(symbols: Mapping[str, Symbol], columns: int) -> list[Markup]:
    entries: list[Markup] = [
        [shown(symbol), (FAINT, fit(f" {meaning}", LEGEND_COLUMNS - 2))]
        for meaning, symbol in sorted(symbols.items())
    ]
    abreast = max(1, columns // LEGEND_COLUMNS)
    return [entries[first : first + abreast] for first in range(0, len(entries), abreast)]


def _state(room: Mirror, pose: Pose) -> str:
    for fighter in (one for one in room.play.fighters if one.seat == pose.seat):
        flying = sum(ball.seat == pose.seat for ball in room.play.snowballs)
        state = " frozen" if fighter.frozen else " shield" * fighter.shielded
        held = "o" * (fighter.snowballs - flying)
        return f"{'♥' * fighter.lives:3}{state} {held}" if fighter.lives else "out"
    if pose.effect in TAGGERS:
        return "is it"
    seated = "sits" if room.floor.seat(tile_of(pose)) else ""
    return _DOING.get(room.gestures.get(pose.seat, ""), seated)
