import re
from functools import cached_property

from gamed.games.plaza.rules import events
from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import COLOURS
from gamed.games.plaza.rules.teams import MOST_POINTS
from gamed.games.plaza.rules.wired.behaviour import Number, Trigger


class WalksOn(Trigger, name="walks_on", title="Someone walks onto an item"):
    event = events.WalkedOn
    takes_items = True


class WalksOff(Trigger, name="walks_off", title="Someone walks off an item"):
    event = events.WalkedOff
    takes_items = True


class Says(Trigger, name="says", title="Someone says a word"):
    event = events.Said
    text = "Word"

    def fires(self, event: events.Said) -> bool:
        said = event.text.casefold()
        return self.step.text.casefold() in said and bool(self._whole_words.search(said))

    @cached_property
    def _whole_words(self) -> re.Pattern[str]:
        return re.compile(rf"(?<![^\W_]){re.escape(self.step.text.casefold())}(?![^\W_])")


class Uses(Trigger, name="uses", title="Someone uses an item"):
    event = events.Used
    takes_items = True


class Enters(Trigger, name="enters", title="Someone enters the room"):
    event = events.Entered


class Periodically(Trigger, name="periodically", title="Every so often"):
    event = events.Ticked
    number = Number("Half-seconds between", 1, 1200, 4)

    def fires(self, event: events.Ticked) -> bool:
        return event.count % self.step.number == 0


class GameStarts(Trigger, name="game_starts", title="The game starts"):
    event = events.TimerBegan


class GameEnds(Trigger, name="game_ends", title="The game ends"):
    event = events.TimerEnded


class ScoreReached(Trigger, name="score_reached", title="A score is reached"):
    event = events.Scored
    number = Number("Score", 1, MOST_POINTS, 1)
    choices = ("any", *COLOURS)

    def fires(self, event: events.Scored) -> bool:
        reached = event.old < self.step.number <= event.new
        return reached and self.step.choice in ("any", event.colour)

    def actor(self, event: events.Scored) -> Avatar | None:
        return self.world.avatars.get(event.scorer)


class GoalScored(Trigger, name="goal_scored", title="A goal is scored"):
    event = events.GoalScored
    choices = ("any", *COLOURS)

    def fires(self, event: events.GoalScored) -> bool:
        return self.step.choice in ("any", event.colour)

    def actor(self, event: events.GoalScored) -> Avatar | None:
        return self.world.avatars.get(event.kicker)
