"""The part of the wording of refusals (docs/architecture.md) that a program can check."""

import ast
import re
from pathlib import Path

ROOT = Path(__file__).parents[1]
VALUE = "…"


def wording(node):
    """A text that is written out, with `VALUE` for each value in it. Anything else is a value."""
    if isinstance(node, ast.JoinedStr):
        return "".join(map(wording, node.values))
    return node.value if isinstance(node, ast.Constant) else VALUE


def details():
    for package in ("gamed", "protocols", "web"):
        for path in (ROOT / package).rglob("*.py"):
            if "Refusal(" in (source := path.read_text()):
                for node in ast.walk(ast.parse(source)):
                    match node:
                        case ast.Call(ast.Name("Refusal"), [_, detail]):
                            yield wording(detail)


def test_a_refusal_is_either_whole_sentences_or_a_cause_with_no_full_stop():
    found = list(details())
    unfinished = [text for text in found if re.fullmatch(f"[A-Z].*[^.{VALUE}]", text)]
    causes = [text for text in found if re.match(f"(?!gamed)[a-z]|{VALUE}: ", text)]
    assert len(found) > 300
    assert unfinished == []
    assert [text for text in causes if text.endswith(".")] == []
