"""A rule as data. What each kind of step does is up to its `Behaviour`."""

from dataclasses import dataclass, field

BOX = "wired_rule"


@dataclass(frozen=True)
class Step:
    """`items` may name some that have been removed, so that undoing a removal mends the rule."""

    kind: str
    items: list[int] = field(default_factory=list)
    text: str = ""
    number: int = 0
    choice: str = ""
    negated: bool = False  # For a condition.
    delay_ticks: int = 0  # For an effect.


@dataclass(frozen=True)
class Rule:
    trigger: Step
    conditions: list[Step] = field(default_factory=list)
    effects: list[Step] = field(default_factory=list)

    @property
    def steps(self) -> list[Step]:
        return [self.trigger, *self.conditions, *self.effects]
