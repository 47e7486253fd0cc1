"""Plaza's screen and keys."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

import urwid

from gamed.games.plaza import messages
from gamed.games.plaza.gesture_messages import Perform, Performing
from gamed.games.plaza.messages import Phase, Use
from gamed.games.plaza.mirror import Mirror, tile_of
from gamed.games.plaza.room_messages import NewTagger
from gamed.games.plaza.rules.furniture import Action, Item
from gamed.games.plaza.rules.geometry import TICK_SECONDS, Tile
from gamed.games.plaza.rules.gestures import Gesture
from gamed.games.plaza.rules.teams import gate_colours
from gamed.games.plaza.terminal import panel
from gamed.games.plaza.terminal.legs import Legs
from gamed.games.plaza.terminal.picture import Picture
from gamed.games.plaza.terminal.symbols import UPGRADES
from gamed.terminal.drawing import ACCENT, FAINT, centred, key_table, lines
from gamed.terminal.view import GameView, Markup, Stage
from protocols.messages import Refused, Roster
from protocols.vocabulary import Event

PANEL_COLUMNS = 24
LOOK_TILES = 4

_DIRECTIONS = {"up": 0, "right": 2, "down": 4, "left": 6}
_DIRECTIONS |= {key: direction for direction, key in enumerate("wedcszaq")}
_GESTURES = dict(zip("1234567890-", list(Gesture)[1:], strict=True))
_RULES = {
    "football": "Football: walk into the ball to kick it. A goal counts for the net's colour.",
    "football_team_gate_red": "The Cup: join a team at its gate, start the timer, and shoot at the "
    "goal of your colour.",
    "_field": "Tag: step onto a rink or meadow. Whoever is it (!) passes that on by getting next "
    "to you.",
    "banzai_tile": "Battle Banzai: join a team at its gate, and start the timer. Step on a tile "
    "three times to lock it. Locked tiles capture what they enclose.",
    "freeze_tile": "Freeze: join a team at its gate, and start the timer. Snowballs burst after "
    "2 s, break blocks, and freeze (*) whoever they catch. ♥ is a life, o a snowball in hand.",
    "wired_rule": "This room has WIRED rules of its own, which speak in the chat.",
}
_KEYS = [
    ("Arrows, WASD", "Walk. Taps add up. Q, E, Z and C go diagonally."),
    ("Space", "Kick or use what is next to you, or drop a snowball."),
    ("F", "Throw a snowball at the tile that you face."),
    ("T", "Start the timer, or pause it if you have the right."),
    ("1 to 6", "Wave, laugh, blow a kiss, give a thumbs up, cheer, cry."),
    ("7; 8, 9, 0, -", "Sit on the floor; dance. To sit on a seat, walk onto it."),
]


class PlazaView(GameView):
    presets: ClassVar[Mapping[str, Mapping[str, str]]] = {
        "Football": {"room": "stadium"},
        "Football Cup": {"room": "cup"},
        "Tag": {"room": "tag"},
        "Battle Banzai": {"room": "banzai"},
        "Freeze": {"room": "freeze"},
        "Obstacle race": {"room": "race"},
    }

    def __init__(self, stage: Stage) -> None:
        super().__init__(stage)
        self._room: Mirror | None = None
        self._legs = Legs(stage)
        self._bots: set[int] = set()
        self._bursts: dict[Tile, float] = {}  # When each fades.
        self._gaze = Tile(0, 0)

    def event_received(self, event: Event) -> None:
        match event:
            case messages.Scene(layout):
                if not self._room:
                    self._gaze = Tile(len(layout.plan[0]) // 2, len(layout.plan) // 2)
                self._room = Mirror(event)
            case messages.Frame() if self._room:
                self._room.apply(event)
                fades = self.stage.now() + TICK_SECONDS
                self._bursts |= {Tile(t.x, t.y): fades for b in event.bursts for t in b.tiles}
            case Performing() if self._room:
                self._room.perform(event)
            case Roster(occupants):
                self._bots = {one.seat for one in occupants if one.bot}
            case Refused(command=messages.Walk.type):
                self._legs.goal = None
            case _ if news := self._news(event):
                self.stage.note(news)
        if pose := self._pose:
            self._gaze = tile_of(pose)
            self._legs.follow(self._gaze)

    def draw(self, columns: int, rows: int) -> urwid.Widget:
        if not (room := self._room):
            return centred("Entering…")
        rows, columns, now = rows - 1, columns - 1, self.stage.now()
        bursts = [tile for tile, fades in self._bursts.items() if now < fades]
        picture = Picture(room, self.stage, self._legs.goal, bursts)
        width, tiles, beyond = picture.draw(
            columns - (PANEL_COLUMNS + 2) * (columns >= 60), rows, self._gaze
        )
        body = lines(tiles)
        if (spare := columns - width - 2) >= PANEL_COLUMNS:
            legend = panel.legend(picture.legend, spare)
            people = panel.players(room, self.stage, self._bots, spare)
            most = max(4, rows - len(legend) - 1)
            if len(people) > most:
                people[most - 1 :] = [(FAINT, f"and {len(people) - most + 1} more")]
            body = urwid.Columns([(width, body), lines([*people, "", *legend])], 2)
        top = [panel.status(room), (ACCENT, f"more {beyond}  " * bool(beyond)), self._advice(room)]
        return urwid.Padding(urwid.Frame(body, urwid.Text(top, wrap="clip")), left=1)

    def key_pressed(self, key: str) -> None:
        room, pose, key = self._room, self._pose, key.lower()
        if room and key in _DIRECTIONS:
            if pose:
                self._legs.step(room, tile_of(pose), _DIRECTIONS[key])
            else:
                self._look(room, _DIRECTIONS[key])
        elif pose and key in _GESTURES:
            self.stage.send(Perform(_GESTURES[key]))
        elif use := self._uses().get(key):
            self.stage.send(use)

    def keys(self) -> Sequence[tuple[str, str]]:
        if not self._pose:
            return [("Arrows", "look around")]
        words = {Action.START: "start", Action.THROW: "snowball", Action.TOGGLE: "use"}
        uses = [
            (key.replace(" ", "space").title(), words.get(use.action, use.action.value))
            for key, use in self._uses().items()
            if key != "f"
        ]
        return [("Arrows", "walk"), *uses, ("QEZC", "diagonals")]

    def help(self) -> Sequence[Markup]:
        kinds = {item.kind for item in self._room.items.values()} if self._room else set()
        rules = [text for end, text in _RULES.items() if any(k.endswith(end) for k in kinds)]
        return ["You are @. Others go by their initials.", *rules, "", *key_table(_KEYS)]

    @property
    def _pose(self) -> messages.Pose | None:
        return self._room.poses.get(self.stage.seat) if self._room else None

    def _advice(self, room: Mirror) -> str:
        if not (pose := self._pose) or room.play.phase is not Phase.IDLE:
            return ""
        if pose.team:
            return "Press T to start." * ("t" in self._uses())
        return "Walk into a gate (∩) to join a team." * bool(gate_colours(room.floor))

    def _uses(self) -> dict[str, Use]:
        """What each key would do just now."""
        if not ((room := self._room) and (pose := self._pose)):
            return {}
        here = tile_of(pose)
        faced = here.ahead(pose.direction)
        near = [faced, *here.around(1)[1:]]
        within_reach = [ball for tile in near for ball in room.balls.values() if ball.tile == tile]
        within_reach += filter(None, map(room.floor.top, [*near, here]))
        timer = Action.START if room.play.phase in (Phase.IDLE, Phase.PAUSED) else Action.PAUSE
        throw = [Action.THROW] * any(one.seat == pose.seat for one in room.play.fighters)
        uses = {
            " ": _first(room, [room.floor.top(here)], throw)
            or _first(room, within_reach, [Action.KICK, Action.PRESS, Action.TOGGLE]),
            "f": _first(room, [room.floor.top(faced)], throw),
            "t": _first(room, room.uncovered("game_timer"), [timer]),
        }
        return {key: use for key, use in uses.items() if use}

    def _look(self, room: Mirror, direction: int) -> None:
        plan = room.layout.plan
        for _ in range(LOOK_TILES):
            x, y = self._gaze.ahead(direction)
            self._gaze = Tile(min(max(x, 0), len(plan[0]) - 1), min(max(y, 0), len(plan) - 1))

    def _news(self, event: Event) -> str:
        name = self.stage.name_of
        match event:
            case messages.Notice(text, warning):
                return f"{'Warning' if warning else 'WIRED'}: {text}"
            case messages.Goal(seat, _, colour):
                return f"Goal! {name(seat)} scored in the {colour} net."
            case messages.Tag(_, tagger, tagged):
                return f"{name(tagger)} tagged {name(tagged)}."
            case NewTagger(_, seat):
                return f"{name(seat)} is it now."
            case messages.Capture(seat, team, tiles):
                return f"{name(seat)} captured {tiles} tile{'s' * (tiles != 1)} for {team}."
            case messages.Upgraded(upgrade):
                return f"You picked up: {UPGRADES[upgrade].meaning}."
            case messages.Result(winner, placings):
                best = sorted(placings, key=lambda placing: -placing.points)[:4]
                points = ", ".join(f"{name(one.seat)} {one.points}" for one in best)
                verdict = f"{winner.title()} wins!" if winner else "Nobody wins."
                return f"{verdict} {points}" if placings else "The time is up."
        return ""


def _first(room: Mirror, items: Sequence[Item | None], actions: Sequence[Action]) -> Use | None:
    allowed = [action for action in actions if action in room.actions]
    uses = (Use(it.id, a) for a in allowed for it in items if it and a in it.traits.actions)
    return next(uses, None)
