from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import COLOURS
from gamed.games.plaza.rules.geometry import TICKS_PER_SECOND
from gamed.games.plaza.rules.wired.behaviour import Condition, Number


class OnTeam(Condition, name="on_team", title="They are on a team"):
    choices = ("any", *COLOURS)

    def holds(self, actor: Avatar | None) -> bool:
        team = self.teams.members.get(actor.id) if actor else None
        return team is not None and self.step.choice in ("any", team)


class HasAvatar(Condition, name="has_avatar", title="An item has someone on it"):
    takes_items = True
    choices = ("any item", "every item")

    def holds(self, actor: Avatar | None) -> bool:
        occupied, enough = self.world.occupied(), any if self.step.choice == "any item" else all
        found = [not occupied.isdisjoint(item.tiles) for item in self.items]
        return bool(found) and enough(found)


class InState(Condition, name="in_state", title="Items are in a state"):
    takes_items = True
    number = Number("State (0 is off or shut, 1 on or open)", 0, 9999, 1)

    def holds(self, actor: Avatar | None) -> bool:
        return {item.state for item in self.items} == {self.step.number}


class TimeElapsed(Condition, name="time_elapsed", title="The game has run for a time"):
    number = Number("Seconds, at least", 1, 3600, 10)

    def holds(self, actor: Avatar | None) -> bool:
        return self.countdown.ticks_gone >= self.step.number * TICKS_PER_SECOND
