"""WIRED: the room's triggers, and the owner of its teams and their scores."""

from dataclasses import dataclass, field

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.world import World

SCORE_TRIGGER = "wired_trigger_score"


@dataclass
class Teams:
    members: dict[int, str] = field(default_factory=dict)
    scores: dict[str, int] = field(default_factory=dict)


class Wired:
    def __init__(self, world: World, teams: Teams) -> None:
        self._world = world
        self._teams = teams
        world.subscribe(events.Scored, self._scored)
        world.subscribe(events.Left, self._left)
        world.subscribe(events.TimerEnded, self._finish_match)

    def _scored(self, event: events.Scored) -> None:
        for trigger in self._world.of_kind(SCORE_TRIGGER):
            if event.old < trigger.score <= event.new:
                self._world.publish(events.Triggered(trigger, event.scorer))

    def _left(self, event: events.Left) -> None:
        self._teams.members.pop(event.avatar.id, None)

    def _finish_match(self, _: events.TimerEnded) -> None:
        members, scores = self._teams.members, self._teams.scores
        results = {avatar: (team, scores.get(team, 0)) for avatar, team in members.items()}
        scores.clear()
        self._world.publish(events.MatchFinished(results))
