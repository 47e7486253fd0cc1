"""The toy game with a memory, so that a fork in a room's history shows."""

from itertools import count

from gamed.game import Standing
from tests.toy import Toy, ToyLogic, ToyOptions

BEGAN, ENDED = "began", "ended"


class StoryLogic(ToyLogic):
    """Its `story` has each move, each match's beginning and end, and each time it was restored."""

    def __init__(self, game, table, story):
        super().__init__(table, 4, game.spend)
        self.story = story
        game.latest[table.charter.id] = self

    @property
    def playing(self):
        return self.story.count(BEGAN) > self.story.count(ENDED)

    def command(self, seat, command):
        if command.what == "next" and self.playing:
            self.finish(self.team(seat))
        elif command.what == "next":
            self.deadline("begin")
        else:
            self.story.append(command.what)

    def deadline(self, name):
        if not (self.playing or self.table.charter.standing):
            self.story.append(BEGAN)
            self.table.begin_match()

    def finish(self, winner):
        self.story.append(ENDED)
        super().finish(winner)

    forfeit = finish

    def dump(self):
        return {"story": self.story}


class Story(Toy):
    """`latest` has the newest copy of each room's logic. Its `standing` room has no matches."""

    tick_seconds = 0.5

    def __init__(self, standing):
        super().__init__()
        self.standing = {"hall": Standing(ToyOptions())} if standing else {}
        self.latest = {}
        self._copies = count()

    def standing_rooms(self, host):
        return self.standing

    async def create(self, table, options):
        await super().create(table, options)
        return StoryLogic(self, table, [])

    def restore(self, table, state):
        return StoryLogic(self, table, [*state["story"], f"copy {next(self._copies)}"])
