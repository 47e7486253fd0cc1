"""The generated codec, bundled as the browser's is and run under node."""

import json
import subprocess
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bundle import ESBUILD, ROOT
from protocols.messages import Goodbye, Join, Say
from protocols.typescript import typescript
from protocols.vocabulary import Command, encode
from tests.protocols import sampler, vectors
from tests.protocols.samples import SHIPPED, classes, messages, plain

ALL = {**SHIPPED, "sampler": sampler.VOCABULARY}
CODEC = f"{ROOT}/web/client/codec.ts"
ENTRY = f'export * as generated from "./generated"; export * as codec from "{CODEC}";'


class Node:
    """What throws gives its error, as text."""

    def __init__(self, process):
        self._process = process

    def encode(self, cls, message):
        return self._ask(cls, message=message)

    def decode(self, cls, payload):
        return self._ask(cls, hex=payload.hex())

    def _ask(self, cls, **request):
        direction = "command" if issubclass(cls, Command) else "event"
        print(json.dumps({"direction": direction, **request}), file=self._process.stdin, flush=True)
        return json.loads(self._process.stdout.readline())


@pytest.fixture(scope="module")
def node(tmp_path_factory):
    @cache
    def start(name):
        folder = tmp_path_factory.mktemp(name)
        (folder / "generated.ts").write_text(typescript(ALL[name], CODEC, name), encoding="utf-8")
        (folder / "entry.ts").write_text(ENTRY)
        module = folder / "codec.mjs"
        flags = ["--bundle", "--minify", "--format=esm", f"--outfile={module}"]
        subprocess.run([ESBUILD, folder / "entry.ts", *flags], check=True)
        command = ["node", Path(__file__).with_name("driver.mjs"), module]
        pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "encoding": "utf-8"}
        return Node(stack.enter_context(subprocess.Popen(command, **pipes)))

    with ExitStack() as stack:
        yield start


@pytest.mark.parametrize("name", SHIPPED)
def test_typescript_reads_and_writes_the_golden_vectors(node, name):
    for vector in vectors.load(name):
        cls = classes(SHIPPED[name])[vector["message"]["type"]]
        assert node(name).encode(cls, vector["message"]) == vector["hex"]
        assert node(name).decode(cls, bytes.fromhex(vector["hex"])) == vector["message"]


@pytest.mark.parametrize("name", ALL)
@given(data=st.data())
def test_python_and_typescript_agree_on_any_message(node, name, data):
    for cls in classes(ALL[name]).values():
        message = data.draw(messages([cls]))
        assert node(name).encode(cls, plain(message)) == encode(message).hex()
        assert node(name).decode(cls, encode(message)) == plain(message)


def test_typescript_skips_unknown_events_and_surplus_bytes(node):
    goodbye = Goodbye("a", "b")
    assert node("core").decode(Goodbye, b"\x7a\xbc anything") is None
    assert node("core").decode(Goodbye, encode(goodbye) + b"more") == plain(goodbye)


def test_typescript_throws_on_an_event_cut_short(node):
    payload = encode(Goodbye("a", "b"))
    answers = {node("core").decode(Goodbye, payload[:end]) for end in range(len(payload))}
    assert {answer.partition(":")[0] for answer in answers} == {"RangeError"}


ROOM = "Join.room must be a whole number from 0 to 4294967295, not"
PLAY = sampler.Play(0, None, None)


@pytest.mark.parametrize(
    ("name", "message", "change", "error"),
    [
        ("core", Join(1), {"room": -1}, f"{ROOM} -1"),
        ("core", Join(1), {"room": 2**32}, f"{ROOM} 4294967296"),
        ("core", Join(1), {"room": 1.5}, f"{ROOM} 1.5"),
        ("core", Join(1), {"room": "1"}, f'{ROOM} "1"'),
        ("core", Join(1), {"type": "Jion"}, "There is no command named Jion"),
        ("core", Say(""), {"text": "é" * 2**15}, "Say.text.length must be"),
        ("sampler", PLAY, {"offset": 2**15}, "Play.offset must be a whole number from -32768"),
        ("sampler", PLAY, {"suit": "clubs"}, "Play.suit must be one of hearts"),
    ],
)
def test_typescript_names_what_does_not_fit_rather_than_send_it(node, name, message, change, error):
    answer = node(name).encode(type(message), plain(message) | change)
    assert answer.startswith(f"RangeError: {error}")


def test_typescript_does_not_send_a_missing_text_as_an_empty_one(node):
    misspelt = {"type": "Say", "txet": "Hello", "team": False}
    assert node("core").encode(Say, misspelt) == "RangeError: Say.text is missing"
