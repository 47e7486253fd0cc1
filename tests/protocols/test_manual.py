"""The lists of docs/protocol.md that are written by hand, held against the source."""

import ast
import re
from pathlib import Path

from protocols import schema
from tests.test_docs import page

CORE = Path(__file__).parents[2] / "gamed"
# Each call that makes a notice, and which of its arguments is the reason.
MAKERS = {r"(lobby\.)?Notice": 0, r".*(presence\.notify|notices\.tell)": 1, r"self\._regroup": 2}
# The reasons that are not spelled out in such a call.
INDIRECT = {
    "admin/content_commands.py: f'{action}ed'": ["unlisted", "relisted", "demolished"],
    "lobby/matchmaker.py: refusal.reason": [],  # Any refusal's, as the manual says.
    "lobby/presence.py: reason": [],  # `Presence.notify` itself.
    "lobby/request_rules.py: reason": ["withdrawn", "declined"],
    "lobby/teams.py: reason": [],  # `Teams._regroup` itself.
    "moderation/notices.py: notice.reason": [],  # One that has waited.
    "moderation/notices.py: reason": [],  # `Notices.tell` itself.
    "moderation/sanctions.py: WARNING": ["warning"],
    "moderation/sanctions.py: why.reason": ["kicked"],
    "tournaments/herald.py: NOTICE": ["tournament"],
}


def section(title):
    return page("protocol.md").partition(f"\n## {title}\n")[2].partition("\n## ")[0]


def reasons_in(source):
    calls = (node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call))
    for call in calls:
        for maker, place in MAKERS.items():
            if re.fullmatch(maker, ast.unparse(call.func)):
                yield call.args[place]


def test_the_reasons_of_notices_are_those_of_the_source():
    """A reason that is computed in a new place must be added to `INDIRECT`."""
    reasons, indirect = set(), set()
    for path in CORE.rglob("*.py"):
        name, source = path.relative_to(CORE), path.read_text(encoding="utf-8")
        if re.search("Notice|notify|notices", source):
            for reason in reasons_in(source):
                if isinstance(reason, ast.Constant):
                    reasons.add(reason.value)
                else:
                    indirect.add(f"{name}: {ast.unparse(reason)}")
    assert indirect == INDIRECT.keys()
    first_cells = " ".join(re.findall(r"(?m)^\| (`.*?) \|", section("Notices")))
    assert set(re.findall(r"`(\w+)`", first_cells)) == reasons.union(*INDIRECT.values())


def test_every_kind_of_integer_is_described():
    integers = [name.lower() for name in vars(schema) if re.fullmatch(r"[UI]\d+", name)]
    described = re.findall(
        r"[ui]\d+", " ".join(re.findall(r"(?m)^\| (.*?) \|", section("Framing")))
    )
    assert sorted(described) == sorted(integers)
