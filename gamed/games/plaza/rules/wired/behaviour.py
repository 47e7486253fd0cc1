"""
What triggers, conditions and effects have in common. A new one is a subclass: its attributes say
what it asks of a builder, and the dialog, the room file and the checks all follow from them.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from gamed.games.plaza.rules.avatar import Avatar
from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.teams import Teams
from gamed.games.plaza.rules.timer import Countdown
from gamed.games.plaza.rules.wired.rule import Step
from gamed.games.plaza.rules.world import World

BEHAVIOURS: dict[str, type["Behaviour"]] = {}


class Number(NamedTuple):
    label: str
    least: int
    most: int
    default: int


@dataclass(frozen=True)
class Stage:
    """What rules look at, and act on."""

    world: World
    teams: Teams
    countdown: Countdown


class Behaviour:
    name: ClassVar[str]
    title: ClassVar[str]
    role: ClassVar[str]
    takes_items: ClassVar[bool] = False
    text: ClassVar[str] = ""  # Its label, if it takes any.
    number: ClassVar[Number | None] = None
    choices: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls, name: str = "", title: str = "") -> None:
        if name:
            cls.name, cls.title, BEHAVIOURS[name] = name, title, cls

    def __init__(self, stage: Stage, step: Step) -> None:
        self.step = step
        self.world, self.teams, self.countdown = stage.world, stage.teams, stage.countdown

    @property
    def items(self) -> list[Item]:
        return [*filter(None, map(self.world.items.get, self.step.items))]


class Trigger(Behaviour):
    """One that takes items hears only of events whose `item` is among them."""

    role = "trigger"
    event: ClassVar[type]

    def fires(self, event: Any) -> bool:
        return True

    def actor(self, event: Any) -> Avatar | None:
        """Who set it off, if anybody did."""
        return getattr(event, "avatar", None)


class Condition(Behaviour, ABC):
    role = "condition"

    @abstractmethod
    def holds(self, actor: Avatar | None) -> bool: ...


class Effect(Behaviour, ABC):
    role = "effect"
    needs_actor: ClassVar[bool] = True  # It is dropped if whoever set it off has left since.

    @abstractmethod
    def cost(self, actor: Avatar | None) -> int:
        """How many things it would change, or people it would tell."""

    @abstractmethod
    def run(self, actor: Avatar | None) -> None: ...


class ItemEffect(Effect):
    takes_items = True
    needs_actor = False

    def cost(self, actor: Avatar | None) -> int:
        return len(self.step.items)

    def run(self, actor: Avatar | None) -> None:
        for item in self.items:
            self.change(item)

    @abstractmethod
    def change(self, item: Item) -> None: ...


class AvatarEffect(Effect):
    """It befalls whoever set the rule off, or everyone if nobody did."""

    def cost(self, actor: Avatar | None) -> int:
        return 1 if actor else len(self.world.avatars)

    def run(self, actor: Avatar | None) -> None:
        for avatar in [actor] if actor else list(self.world.avatars.values()):
            self.befall(avatar)

    @abstractmethod
    def befall(self, avatar: Avatar) -> None: ...
