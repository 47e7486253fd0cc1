"""The Habbo packets that the server sends for logging in and finding a room."""

from typing import Annotated, TypeVar

from construct import Int32sb

from protocols.schema import I32
from protocols.vocabulary import Event, Part

T = TypeVar("T")
Many = Annotated[list[T], Int32sb]


class LoggedIn(Event, type=2491):
    pass


class User(Event, type=2725):
    user: I32
    name: str
    figure: str
    gender: str
    motto: str = ""
    real_name: str = ""
    mail: bool = False
    respects: I32 = 0
    respects_left: I32 = 0
    pet_respects_left: I32 = 0
    stream: bool = False
    last_access: str = ""
    can_rename: bool = False
    locked: bool = False


class Permissions(Event, type=411):
    club: I32
    rank: I32 = 0
    ambassador: bool = False


class Home(Event, type=2875):
    home: I32
    enter: I32


class Ping(Event, type=3928):
    pass


class Disconnect(Event, type=4000):
    reason: I32


class Alert(Event, type=3801):
    html: str


class Parameter(Part):
    name: str
    value: str


class Notification(Event, type=1992):
    kind: str
    parameters: Many[Parameter]


class Error(Event, type=1600):
    code: I32


class GoTo(Event, type=160):
    room: I32


class Tab(Part):
    code: str
    saved_searches: I32 = 0  # The count of a list.


class Tabs(Event, type=3052):
    tabs: Many[Tab]


class Room(Part):
    room: I32
    name: str
    owner: I32
    owner_name: str
    door: I32
    users: I32
    most_users: I32
    description: str = ""
    trade: I32 = 0
    score: I32 = 0
    rank: I32 = 0
    category: I32 = 0
    tags: I32 = 0  # The count of a list.
    flags: I32 = 0


class Section(Part):
    code: str
    title: str
    action: I32
    collapsed: bool
    view: I32
    rooms: Many[Room]


class Found(Event, type=2690):
    tab: str
    query: str
    sections: Many[Section]


class Details(Event, type=687):
    entered: bool
    room: Room
    forward: bool
    staff_pick: bool = False
    member: bool = False
    all_muted: bool = False
    who_mutes: I32 = 0
    who_kicks: I32 = 0
    who_bans: I32 = 0
    can_mute: bool = False
    chat_mode: I32 = 0
    chat_width: I32 = 1
    chat_speed: I32 = 1
    chat_range: I32 = 50
    flood: I32 = 1


class Admitted(Event, type=758):
    pass


class TurnedAway(Event, type=899):
    reason: I32
    detail: str


class Ready(Event, type=2031):
    model: str
    room: I32


class Aliases(Event, type=1723):
    count: I32 = 0


class Out(Event, type=122):
    pass
