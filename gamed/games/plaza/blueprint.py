"""A room as its file's table, which is also what the database keeps of a built room."""

from collections import Counter
from typing import Any

import tomli_w

from gamed.game import Json
from gamed.games.plaza.roomfile import FORMAT
from gamed.games.plaza.rules.football import COUNTER
from gamed.games.plaza.rules.furniture import Item
from gamed.games.plaza.rules.plaza import PlazaState
from gamed.games.plaza.rules.wired.behaviour import BEHAVIOURS
from gamed.games.plaza.rules.wired.rule import Step

_WORDY_MENTIONS = 10_000  # With more, labels that name their kinds could overfill a file.


def blueprint(state: PlazaState) -> Json:
    """It depends on no id, so a room gives the same table after it has been read back."""

    def home(item: Item) -> tuple[int, int]:
        return state.balls[item.id].kickoff if item.id in state.balls else item.tile

    items = sorted(state.world.items.values(), key=lambda it: (it.layer, home(it)[::-1], it.id))
    labels = _labels(items)
    return {
        "format": FORMAT,
        "name": state.name,
        "theme": state.theme,
        "door": list(state.world.door),
        "seconds": state.countdown.seconds,
        "bots": state.bots,
        "anyone_starts": state.anyone_starts,
        "rights": state.rights,
        "plan": "".join(f"{row}\n" for row in state.world.plan),
        "items": [_entry(item, home(item), labels) for item in items],
    }


def unplayed(table: Json) -> Json:
    """With its counters at 0, so that a copy's rules about scores have yet to fire."""
    items = [
        {key: value for key, value in entry.items() if key != "state"}
        if entry["kind"].startswith(COUNTER)
        else entry
        for entry in table["items"]
    ]
    return table | {"items": items}


def as_toml(table: Json) -> bytes:
    return tomli_w.dumps(table, multiline_strings=True, indent=2).encode()


def _labels(items: list[Item]) -> dict[int, str]:
    """A label for each item that a rule names: its kind and a number, or a number alone."""
    mentions = Counter(n for it in items if it.rule for step in it.rule.steps for n in step.items)
    targets = [item for item in items if item.id in mentions]
    wordy = sum(mentions[item.id] for item in targets) <= _WORDY_MENTIONS
    labels, counts = {}, Counter[str]()
    for item in targets:
        prefix = f"{item.kind} " if wordy else ""
        counts[prefix] += 1
        labels[item.id] = f"{prefix}{counts[prefix]}"
    return labels


def _entry(item: Item, at: tuple[int, int], labels: dict[int, str]) -> Json:
    entry: Json = {"kind": item.kind, "at": list(at)}
    if item.rotation and not item.traits.loose:
        entry["rotation"] = item.rotation
    if item.state and item.traits.states:
        entry["state"] = item.state
    if item.id in labels:
        entry["label"] = labels[item.id]
    if item.kit:
        entry["kit"] = item.kit
    if rule := item.rule:
        entry["when"] = _step(rule.trigger, labels)
        for key, steps in (("provided", rule.conditions), ("then", rule.effects)):
            if steps:
                entry[key] = [_step(step, labels) for step in steps]
    return entry


def _step(step: Step, labels: dict[int, str]) -> dict[str, Any]:
    fields = vars(step) | {"items": sorted(labels[item] for item in step.items if item in labels)}
    numbered = BEHAVIOURS[step.kind].number is not None  # Then 0 is not what leaving it out means.
    return {key: value for key, value in fields.items() if value or (numbered and key == "number")}
