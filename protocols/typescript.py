"""Writes a vocabulary as a module for the browser, on the combinators of web/client/codec.ts."""

import json
from collections.abc import Mapping

from protocols.schema import Choice, Record, layout, type_name
from protocols.vocabulary import Message, Vocabulary

HEADER = """\
// Generated from the construct definitions. Do not edit.
import * as codec from "{source}";

const {{ bool, choice, i16, i32, list, maybe, record, text, u8, u16, u32 }} = codec;
"""

FOOTER = """\
export const encode = codec.encoder(commands);
export const decode = codec.decoder(events);
"""


def javascript(vocabulary: Vocabulary, source: str) -> str:
    """A vocabulary as JavaScript, which imports the combinators from `source`."""
    return "\n".join(
        [
            HEADER.format(source=source),
            *(f"const {type_name(part)} = {_codec(part)};" for part in vocabulary.parts()),
            _table("commands", vocabulary.commands),
            _table("events", vocabulary.events),
            FOOTER,
        ]
    )


def generate(vocabulary: Vocabulary) -> str:
    """A vocabulary as TypeScript, for the project's own bundles."""
    parts = vocabulary.parts()  # An event that another holds is declared among these.
    events = [cls.__name__ for cls in vocabulary.events.values() if layout(cls) not in parts]
    types = {
        **{type_name(part): f"codec.Value<typeof {type_name(part)}>" for part in parts},
        "Command": "codec.MessageIn<typeof commands>",
        "Event": "codec.MessageIn<typeof events>",
        **{name: f'Extract<Event, {{ type: "{name}" }}>' for name in events},
    }
    declarations = (f"export type {name} = {meaning};\n" for name, meaning in types.items())
    return javascript(vocabulary, "@gamed/codec") + "".join(declarations)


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
