from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from protocols import messages as core
from protocols.messages import VOCABULARY, Goodbye, Hello, Say
from protocols.refusal import Refusal
from protocols.schema import U8, ListOf, Record, layout
from protocols.vocabulary import FIRST_GAME_TYPE, Command, Event, Packet, Vocabulary, encode
from tests.protocols import sampler, vectors
from tests.protocols.samples import GAMES, SHIPPED, classes, decode, from_plain, messages, values

ALL = {**SHIPPED, "sampler": sampler.VOCABULARY}
EVERY_CLASS = [(v, cls) for v in ALL.values() for cls in classes(v).values()]
RECORDS = [
    part
    for part in [
        *(p for v in ALL.values() for p in v.parts()),
        *(layout(c) for _, c in EVERY_CLASS),
    ]
    if isinstance(part, Record) and part.fields
]

every_vocabulary = pytest.mark.parametrize("vocabulary", ALL.values(), ids=ALL)


@pytest.mark.parametrize("name", SHIPPED)
def test_every_message_has_a_golden_vector(name):
    pinned = {vector["message"]["type"] for vector in vectors.load(name)}
    assert pinned == classes(SHIPPED[name]).keys(), "run python -m tests.protocols.vectors"


@pytest.mark.parametrize("name", SHIPPED)
def test_python_reads_and_writes_the_golden_vectors(name):
    for vector in vectors.load(name):
        cls = classes(SHIPPED[name])[vector["message"]["type"]]
        message = from_plain(layout(cls), vector["message"])
        assert encode(message).hex() == vector["hex"], cls
        assert decode(SHIPPED[name], cls, bytes.fromhex(vector["hex"])) == message


def test_the_wire_is_big_endian_with_counts_in_front():
    card = sampler.Card(sampler.Suit.SPADES, sampler.Point(1, -2, 3, 4))
    assert encode(Hello(1, "é")) == bytes.fromhex("0001 0001 0002c3a9 0000 0000 0000")
    assert encode(sampler.Dealt([[card]], [None], None, False)) == bytes.fromhex(
        "8001  0001 0001 01 01 01fffe000300000004  0001 00  00  01 00"
    )


def test_the_core_and_the_games_keep_to_their_own_types():
    assert all(0 < cls.type < FIRST_GAME_TYPE for cls in classes(VOCABULARY).values())
    numbers = [cls.type for game in GAMES.values() for cls in classes(game).values()]
    assert FIRST_GAME_TYPE <= min(numbers) <= max(numbers) <= 0xFFFF


@pytest.mark.parametrize("cls", [c for _, c in EVERY_CLASS], ids=lambda cls: cls.__name__)
@given(data=st.data())
def test_a_message_survives_the_round_trip(cls, data):
    vocabulary = next(v for v, c in EVERY_CLASS if c is cls)
    message = data.draw(values(layout(cls)))
    assert decode(vocabulary, cls, encode(message)) == message


@given(data=st.data())
def test_records_and_lists_have_the_bytes_of_plain_construct(data):
    for fast in data.draw(st.lists(st.sampled_from(RECORDS), min_size=5, max_size=5)):
        records = data.draw(st.lists(values(fast), max_size=2))
        slow = ListOf(fast.subcon).subcon.build([vars(record) for record in records])
        assert (ListOf(fast).build(records), ListOf(fast).parse(slow)) == (slow, records)


@every_vocabulary
@given(data=st.data())
def test_a_message_cut_short_is_malformed(vocabulary, data):
    message = data.draw(messages(classes(vocabulary).values()))
    payload = encode(message)
    with pytest.raises(Refusal) as refusal:
        decode(vocabulary, type(message), payload[: data.draw(st.integers(0, len(payload) - 1))])
    assert refusal.value.reason == "malformed"


def test_one_byte_is_not_taken_for_a_type():
    for decoder in (VOCABULARY.decode_command, VOCABULARY.decode_event):
        with pytest.raises(Refusal, match="two-byte type"):
            decoder(b"\x04")


@given(body=st.binary(max_size=40) | st.lists(st.sampled_from([0, 0, 1, 2, 255])).map(bytes))
def test_any_bytes_give_their_types_message_or_a_refusal(body):
    for vocabulary, cls in EVERY_CLASS:
        with suppress(Refusal):
            assert type(decode(vocabulary, cls, cls.type.to_bytes(2) + body)) is cls


@every_vocabulary
@given(data=st.data(), surplus=st.binary(min_size=1))
def test_surplus_bytes_are_refused_in_a_command(vocabulary, data, surplus):
    command = data.draw(messages(vocabulary.commands.values()))
    with pytest.raises(Refusal, match=f"has {len(surplus)} bytes too many"):
        vocabulary.decode_command(encode(command) + surplus)


@every_vocabulary
@given(data=st.data(), surplus=st.binary(min_size=1))
def test_surplus_bytes_are_skipped_in_an_event(vocabulary, data, surplus):
    event = data.draw(messages(vocabulary.events.values()))
    assert vocabulary.decode_event(encode(event) + surplus) == event


def test_an_unknown_type_is_refused_in_a_command_and_skipped_in_an_event():
    with pytest.raises(Refusal, match="0x7abc") as refusal:
        VOCABULARY.decode_command(b"\x7a\xbc")
    assert refusal.value.reason == "unknown_message"
    assert VOCABULARY.decode_event(b"\x7a\xbc anything") is None


@pytest.mark.parametrize(
    ("body", "place"),
    [
        ("00", "offset"),
        ("0000 01", "suit"),
        ("0000 0102 00", "suit"),
        ("0000 00 01 0001ff", "utf-8"),
    ],
)
def test_a_malformed_message_is_refused_with_its_fault(body, place):
    with pytest.raises(Refusal, match=place):
        sampler.VOCABULARY.decode_command(bytes.fromhex("8001" + body))


def test_a_packet_is_encoded_once():
    packet = Packet(Goodbye("a", "b"))
    assert packet.payload == encode(Goodbye("a", "b"))
    assert packet.payload is packet.payload


def test_two_messages_cannot_share_a_type_in_one_direction():
    class Shout(Command, type=Say.type):
        pass

    class Echo(Event, type=Say.type):
        pass

    assert Vocabulary({"Say": Say, "Echo": Echo}).events == {Say.type: Echo}
    with pytest.raises(TypeError, match="Shout and Say share a type"):
        Vocabulary({"Say": Say, "Shout": Shout})


@pytest.mark.parametrize("hint", [float, int, bytes, dict[str, U8], list[float]])
def test_a_type_without_a_wire_format_is_refused(hint):
    with pytest.raises(TypeError, match="no wire format"):
        layout(hint)


@pytest.mark.parametrize(
    ("hint", "value"), [(str, ""), (str, "né 😀"), (str | None, None), (str | None, "a")]
)
def test_text_and_optional_values_have_the_bytes_of_their_plain_constructs(hint, value):
    quick = layout(hint)
    assert quick.build(value) == quick.subcon.build(value)
    assert quick.parse(quick.build(value)) == value


def test_no_two_of_the_cores_messages_or_parts_share_a_name():
    """One would hide the other from the vocabulary, or from the browser."""
    made = [
        name
        for module in (core, *core._OTHERS)
        for name, value in vars(module).items()
        if isinstance(value, type) and value.__module__ == module.__name__
    ]
    assert len(made) == len(set(made))
