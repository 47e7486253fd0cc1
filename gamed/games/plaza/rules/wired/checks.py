"""Whether a rule is one that a room may hold."""

from dataclasses import replace

from gamed.games.plaza.rules.wired import conditions, effects, triggers  # noqa: F401
from gamed.games.plaza.rules.wired.behaviour import BEHAVIOURS, Behaviour
from gamed.games.plaza.rules.wired.rule import Rule, Step
from gamed.text import checked_line
from protocols.refusal import Refusal

# The largest rule still fits in one message from a client.
MOST_CONDITIONS = 4
MOST_EFFECTS = 6
STEP_ITEMS = 100
RULE_ITEMS = 300
TEXT_CHARACTERS = 80
MOST_DELAY_TICKS = 120

CATALOGUE = sorted(
    BEHAVIOURS.values(), key=lambda kind: ("trigger", "condition", "effect").index(kind.role)
)


def checked_rule(rule: Rule) -> Rule:
    """The rule in its usual spelling, or a refusal that names the step and its fault."""
    if len(rule.conditions) > MOST_CONDITIONS or len(rule.effects) > MOST_EFFECTS:
        raise _fault(f"a rule has at most {MOST_CONDITIONS} conditions and {MOST_EFFECTS} effects")
    if sum(len(step.items) for step in rule.steps) > RULE_ITEMS:
        raise _fault(f"a rule names at most {RULE_ITEMS} items")
    return Rule(
        _checked_step(rule.trigger, "trigger", "the trigger"),
        [_checked_step(s, "condition", f"condition {n}") for n, s in enumerate(rule.conditions, 1)],
        [_checked_step(s, "effect", f"effect {n}") for n, s in enumerate(rule.effects, 1)],
    )


def _checked_step(step: Step, role: str, place: str) -> Step:
    kind = BEHAVIOURS.get(step.kind.strip().lower())
    if kind is None or kind.role != role:
        known = ", ".join(other.name for other in CATALOGUE if other.role == role)
        raise _fault(f"{place}: there is no {role} called {step.kind!r:.40}; try {known}")
    try:
        return _checked_fields(step, kind)
    except Refusal as refusal:
        raise _fault(f"{place} ({kind.name}): {refusal.detail}") from None


def _checked_fields(step: Step, kind: type[Behaviour]) -> Step:
    taken = {
        "items": kind.takes_items,
        "text": kind.text,
        "number": kind.number,
        "choice": kind.choices,
        "negated": kind.role == "condition",
        "delay_ticks": kind.role == "effect",
    }
    for field, wanted in taken.items():
        if getattr(step, field) and not wanted:
            raise _fault(f"it takes no `{field}`")
    if len(step.items) > STEP_ITEMS:
        raise _fault(f"it names at most {STEP_ITEMS} items")
    if kind.number and not kind.number.least <= step.number <= kind.number.most:
        raise _fault(f"`number` is from {kind.number.least} to {kind.number.most}")
    if not 0 <= step.delay_ticks <= MOST_DELAY_TICKS:
        raise _fault(f"`delay_ticks` is from 0 to {MOST_DELAY_TICKS}")
    choice = step.choice.strip().lower() or next(iter(kind.choices), "")
    if kind.choices and choice not in kind.choices:
        raise _fault(f"`choice` is one of: {', '.join(kind.choices)}")
    if kind.text and not step.text.strip():
        raise _fault("it needs `text`")
    text = checked_line(step.text, TEXT_CHARACTERS) if kind.text else ""
    return replace(step, kind=kind.name, items=sorted(set(step.items)), text=text, choice=choice)


def _fault(cause: str) -> Refusal:
    return Refusal("bad_rule", cause)
