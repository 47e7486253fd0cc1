"""
`python -m tests.protocols.vectors` adds a golden vector for each message that has none.

It changes no vector that is there. To change a message on purpose, delete its vector first.
"""

import json
from itertools import count

from construct import Flag, FormatField

from protocols.schema import Choice, ListOf, Maybe, Record, layout
from protocols.vocabulary import encode
from tests.protocols.samples import SHIPPED, bounds, classes, plain, vectors_path


def load(name):
    path = vectors_path(name)
    return json.loads(path.read_text(encoding="utf-8")) if path.exists() else []


def example(construct, serial, name=""):
    """Neighbouring values differ, so that a vector notices fields that change places."""
    match construct:
        case Record(cls=cls, fields=fields):
            return cls(*(example(field, serial, name) for name, field in fields.items()))
        case ListOf(item=Choice(members=members)):
            return members
        case ListOf(item=item):
            return [example(item, serial, name) for _ in range(2)]
        case Maybe(item=item):
            return example(item, serial, name)
        case Choice(members=members):
            return members[next(serial) % len(members)]
        case FormatField():
            lowest, highest = bounds(construct)
            step = next(serial) % 100
            return lowest + step if lowest else highest - step
    return next(serial) % 2 == 1 if construct is Flag else f"{name} é{next(serial)}"


def main():
    for name, vocabulary in SHIPPED.items():
        vectors = load(name)
        pinned = {vector["message"]["type"] for vector in vectors}
        for title, cls in classes(vocabulary).items():
            if title not in pinned:
                message = example(layout(cls), count(1))
                vectors.append({"hex": encode(message).hex(), "message": plain(message)})
        lines = ",\n".join(f"  {json.dumps(vector, ensure_ascii=False)}" for vector in vectors)
        vectors_path(name).parent.mkdir(parents=True, exist_ok=True)
        vectors_path(name).write_text(f"[\n{lines}\n]\n", encoding="utf-8")


if __name__ == "__main__":
    main()
