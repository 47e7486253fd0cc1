"""The Habbo packets that a client sends."""

from dataclasses import field

from protocols.schema import I32
from protocols.vocabulary import Command, Vocabulary


class Hello(Command, type=4000):
    pass


class LogIn(Command, type=2419):
    ticket: str = field(repr=False)


class AskUser(Command, type=357):
    pass


class Pong(Command, type=2596):
    pass


class OpenNavigator(Command, type=2110):
    pass


class Search(Command, type=249):
    tab: str
    query: str


class AskDetails(Command, type=2230):
    room: I32
    entered: I32
    forward: I32


class Enter(Command, type=2312):
    room: I32
    password: str


class AskAliases(Command, type=3898):
    pass


class AskContents(Command, type=2300):
    pass


class Walk(Command, type=3320):
    x: I32
    y: I32


class Look(Command, type=3301):
    x: I32
    y: I32


class Express(Command, type=2456):
    expression: I32


class Dance(Command, type=2080):
    style: I32


class Posture(Command, type=2235):
    posture: I32


class Say(Command, type=1314):
    text: str


class Shout(Command, type=2085):
    text: str


class Whisper(Command, type=1543):
    text: str  # A name, a space and the words.


class Use(Command, type=99):
    item: I32
    param: I32


class Dress(Command, type=2730):
    gender: str
    figure: str


class SetKit(Command, type=924):
    item: I32
    gender: str
    figure: str


class Leave(Command, type=105):
    pass


VOCABULARY = Vocabulary(globals())
