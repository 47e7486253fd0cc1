"""Writes a vocabulary as a TypeScript module, on the combinators of web/client/codec.ts."""

import json
from collections.abc import Mapping

from protocols.schema import Choice, Record, layout, type_name
from protocols.vocabulary import Message, Vocabulary

HEADER = """\
// Generated from the construct definitions. Do not edit.
import * as codec from "@gamed/codec";

const { bool, choice, i16, list, maybe, record, text, u8, u16, u32 } = codec;
"""

FOOTER = """\
export type Command = codec.MessageIn<typeof commands>;
export type Event = codec.MessageIn<typeof events>;
export const encode = codec.encoder(commands);
export const decode = codec.decoder(events);
"""


def generate(vocabulary: Vocabulary) -> str:
    parts = vocabulary.parts()  # An event that another holds is declared among these.
    events = "".join(
        f'export type {name} = Extract<Event, {{ type: "{name}" }}>;\n'
        for name in (cls.__name__ for cls in vocabulary.events.values() if layout(cls) not in parts)
    )
    return "\n".join(
        [
            HEADER,
            *map(_declaration, parts),
            _table("commands", vocabulary.commands),
            _table("events", vocabulary.events),
            FOOTER + events,
        ]
    )


def _declaration(part: Record | Choice) -> str:
    name = type_name(part)
    return f"const {name} = {_codec(part)};\nexport type {name} = codec.Value<typeof {name}>;\n"


def _codec(part: Record | Choice) -> str:
    if isinstance(part, Choice):
        return f"choice({json.dumps([member.value for member in part.members])})"
    fields = ", ".join(f"{name}: {type_name(field)}" for name, field in part.fields.items())
    return f"record({{ {fields} }})"


def _table(name: str, messages: Mapping[int, type[Message]]) -> str:
    rows = "".join(
        f"  {cls.__name__}: {{ id: {number:#06x}, body: {_codec(layout(cls))} }},\n"
        for number, cls in messages.items()
    )
    return f"export const {name} = {{\n{rows}}};\n"
