"""All that one tournament's screens are shown, made once for all of them."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from twisted.internet.interfaces import IReactorTime

from gamed.rooms.seams import Rooms
from gamed.tournaments.documents import Live, Tournament
from gamed.tournaments.screens.chooser import RESULT_SECONDS, Chooser
from gamed.tournaments.screens.feed import Feed
from gamed.tournaments.screens.scenes import room_of, scores_of, table_of, time_of
from gamed.tournaments.screens.screen import Screen
from gamed.tournaments.screens.tape import Tape
from protocols.refusal import Refusal
from protocols.vocabulary import Packet, encode

MATCH_BYTES = 200  # What a scene takes for each match under way.


class Playing(NamedTuple):
    feed: Feed
    teams: list[int]
    liveliness: float


@dataclass(frozen=True)
class Scene:
    """The tournament at one moment."""

    running: bool
    table: Packet
    scores: Packet
    playing: list[Playing]


class Broadcast:
    """
    The table, the scores and the matches' pictures go through one tape, so that none runs ahead of
    another. A match is chosen as a scene comes off the tape.
    """

    def __init__(
        self, clock: IReactorTime, wall: Callable[[], float], rooms: Rooms, tape: Tape
    ) -> None:
        self.screens: set[Screen] = set()
        self.version: int | None = None
        self.beats = 0
        self._clock = clock
        self._wall = wall
        self._rooms = rooms
        self._tape = tape
        self._table = Packet(b"")
        self._starts = self._ended = 0.0
        self._running = False
        self._feeds: dict[int, tuple[Feed, float]] = {}  # With when each was last being played.
        self._choosers: dict[int, Chooser[Feed]] = {}  # By the team that is followed.
        self._foresight: Chooser[Feed] = Chooser()  # It chooses before the delay.
        self._shown: Scene | None = None

    @property
    def wanted(self) -> bool:
        """A delayed one runs unwatched too, so that a screen that comes has something to show."""
        running = self._running or bool(self._shown and self._shown.running)
        return bool(self.screens or (self._tape.delay and running))

    def record(self, live: Live, event: Tournament | None) -> None:
        """Takes the tournament as it is now. `event` is needed if its `version` has changed."""
        self._running, playing = live.state == "running", self._follow_rooms(live)
        followed = {screen.team for screen in self.screens}
        self._choosers = {team: one for team, one in self._choosers.items() if team in followed}
        if not self._tape.is_within(1):
            return
        size = MATCH_BYTES * len(playing)
        if event:
            self.version, self._table = event.version, Packet(encode(table_of(event)))
            self._starts, self._ended = time_of(event.starts), time_of(event.ended)
            size += len(self._table.payload)
        now = self._wall()
        scores = Packet(encode(scores_of(live, self._starts - now)))
        scene = Scene(self._running, self._table, scores, playing)
        long_over = not self._running and now > self._ended + self._tape.delay + 1
        at_once = live.state == "signup" or long_over
        self._tape.add(size + len(scores.payload), partial(self._play, scene), at_once)

    def follow(self, screen: Screen, team: int) -> None:
        screen.team = team
        self.screens.add(screen)
        if self._shown:
            self._present(self._shown, [screen])

    def remove(self, screen: Screen) -> None:
        self.screens.discard(screen)
        screen.want(None)

    def restart_feed(self, room: int) -> None:
        if room in self._feeds:
            self._feeds[room][0].restart()

    def stop(self) -> None:
        for feed, _ in self._feeds.values():
            feed.stop()
        self._tape.stop()

    def _follow_rooms(self, live: Live) -> list[Playing]:
        now, playing = self._clock.seconds(), []
        for match in live.matches:
            if (room := room_of(match)) and (feed := self._feed_of(room)):
                self._feeds[room] = feed, now
                playing.append(Playing(feed, match.team_ids, match.liveliness))
        favoured = self._foresight.choose({one.feed: one.liveliness for one in playing}, now)
        for room, (feed, seen_at) in list(self._feeds.items()):
            feed.favoured = feed is favoured
            if now > seen_at + RESULT_SECONDS:
                feed.stop()
                del self._feeds[room]
        return playing

    def _feed_of(self, room: int) -> Feed | None:
        if room in self._feeds:
            return self._feeds[room][0]
        try:
            return Feed(self._clock, self._tape, self._rooms.handle(room), room)
        except Refusal:  # It has just closed.
            return None

    def _play(self, scene: Scene) -> None:
        self._shown = scene
        self._present(scene, list(self.screens))

    def _present(self, scene: Scene, screens: list[Screen]) -> None:
        chosen = {team: self._choose(scene, team) for team in {screen.team for screen in screens}}
        for screen in screens:
            screen.tell(scene.table, scene.scores)
            screen.want(chosen[screen.team])

    def _choose(self, scene: Scene, team: int) -> Feed | None:
        liveliness = {
            match.feed: match.liveliness
            for match in scene.playing
            if (not team or team in match.teams) and not match.feed.broken
        }
        chooser = self._choosers.get(team)
        if chooser is None or (chooser.chosen and chooser.chosen.broken):
            chooser = self._choosers[team] = Chooser()
        return chooser.choose(liveliness, self._clock.seconds())
