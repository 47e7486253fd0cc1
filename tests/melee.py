"""The toy game for any number of sides, which are teams a, b, c and so on."""

from gamed.game import TeamSizes
from tests.toy import Toy, ToyLogic


class MeleeLogic(ToyLogic):
    """Its rooms are all arranged ones. A later seat scores more."""

    def team(self, seat):
        return "abcdefgh"[self.table.charter.side_of(seat)]

    def command(self, seat, command):
        if command.what.startswith("out with "):
            self.table.knock_out([seat.score_row(self.team(seat), int(command.what.split()[-1]))])
        super().command(seat, command)

    def retire(self, team):
        self.note("retire", team)


class Melee(Toy):
    name = "melee"
    title = "Melee"

    def __init__(self, *sizes):
        super().__init__()
        self.teams = TeamSizes(*sizes)

    async def create(self, table, options):
        table.set_deadline("begin", 0)
        return self.restore(table, {})

    def restore(self, table, state):
        return MeleeLogic(table, self.teams.most * self.teams.most_sides, self.spend)
