"""
Writes the message tables of a Markdown page from the message definitions: `make docs`.

They go between `<!-- messages of NAME -->` and `<!-- end -->`, where NAME is `core` or a game.
"""

import re
import sys
from collections.abc import Mapping
from pathlib import Path

from gamed.drop_ins import installed_games
from protocols.meanings import meaning
from protocols.messages import VOCABULARY
from protocols.schema import Choice, Record, layout, type_name
from protocols.vocabulary import Message, Vocabulary

_SECTION = re.compile(r"(<!-- messages of (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)


def refreshed(page: str) -> str:
    vocabularies = {name: game.vocabulary for name, game in installed_games().items()}
    vocabularies["core"] = VOCABULARY
    return _SECTION.sub(lambda at: f"{at[1]}\n{_tables(vocabularies[at[2]])}\n{at[3]}", page)


def _tables(vocabulary: Vocabulary) -> str:
    held = (part for part in vocabulary.parts() if not issubclass(part.cls, Message))
    parts = [[f"`{type_name(p)}`", _body(p), meaning(p.cls)] for p in held]
    return "\n".join(
        [
            _messages("Command", vocabulary.commands),
            _messages("Event", vocabulary.events),
            _table(["Part", "Fields or values", "Meaning"], parts),
        ]
    )


def _messages(title: str, messages: Mapping[int, type[Message]]) -> str:
    rows = [
        [f"{number:#06x}", f"`{cls.__name__}`", _body(layout(cls)), meaning(cls)]
        for number, cls in messages.items()
    ]
    return _table(["Type", title, "Fields", "Meaning"], rows)


def _body(part: Record | Choice) -> str:
    if isinstance(part, Choice):
        return ", ".join(f"{place} `{member.value}`" for place, member in enumerate(part.members))
    return ", ".join(f"`{name}` {type_name(field)}" for name, field in part.fields.items())


def _table(heads: list[str], rows: list[list[str]]) -> str:
    lines = [heads, ["---"] * len(heads), *rows]
    return "".join(f"| {' | '.join(cells)} |\n" for cells in lines)


if __name__ == "__main__":
    path = Path(sys.argv[1])
    path.write_text(refreshed(path.read_text(encoding="utf-8")), encoding="utf-8")
