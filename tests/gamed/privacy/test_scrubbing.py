"""What is a name in a recording or a log, and what only equals one."""

import json

import pytest

from gamed.games.fencing import messages as fencing
from gamed.games.fencing.game import Fencing
from gamed.games.plaza import messages as plaza
from gamed.games.plaza.game import Plaza
from gamed.privacy.scrubbing import Scrubber
from protocols import recording
from protocols.messages import Entered, Occupant, Roster
from protocols.vocabulary import Event, Vocabulary, encode
from storage.erasures import Job
from tests.toy import Toy

GONE = "(deleted)"


class Round(Event, type=0x8001):
    winner: str
    names: list[str]
    second: str | None


class Outsider(Toy):
    vocabulary = Vocabulary({"Round": Round})


def scrubbed(game, name, log=None, file=None):
    job = Job(1, "", {"red"}, {name}, False, log, file)
    return Scrubber(game, job.names, job.teams).job(job)


def update(name, letter):
    members, letters = [fencing.Member(1, 1, 0, name, False, 0, 0)], [fencing.Letter(0, letter)]
    return fencing.Update(0, 0, 0, [], members, [], [], letters, [])


def roster(person, bot):
    return Roster([Occupant(1, person, False, False), Occupant(2, bot, True, False)], 0)


@pytest.mark.parametrize(
    ("game", "name", "before", "after"),
    [
        (Fencing(), "A", update("A", "A"), update(GONE, "A")),
        (Plaza(), "Pixel", roster("Pixel", "Pixel"), roster(GONE, "Pixel")),
        (Plaza(), "blue", plaza.Result("blue", []), None),
        (Plaza(), "plaza", Entered(1, "plaza", "plaza", "", 0, False), None),
        (
            Plaza(),
            "Al",
            plaza.Notice("All hail Al!", False),
            plaza.Notice(f"All hail {GONE}!", False),
        ),
        (Plaza(), "李雷", plaza.Notice("你好李雷", False), plaza.Notice(f"你好{GONE}", False)),
        (Outsider(), "Al", Round("Al", ["Al", "Alf"], "Al"), Round(GONE, [GONE, "Alf"], GONE)),
        (Outsider(), "red", Round("red", ["red"], None), Round("red", [GONE], None)),
        (None, "Al", Round("Al", ["Alf"], None), Round(GONE, ["Alf"], None)),
    ],
)
def test_an_event(game, name, before, after):
    writer = recording.Writer()
    writer.add(7, True, encode(before))
    entries = recording.read(scrubbed(game, name, file=writer.finish()).recording)
    assert list(entries) == [(7, True, encode(after or before))]


def test_a_log_keeps_its_answers_and_its_bots():
    def log(name):
        entrants = [{"player": 3, "name": name}, {"player": None, "name": "COG"}]
        return {"answer": "COG", "entrants": entrants}

    assert json.loads(scrubbed(Fencing(), "COG", json.dumps(log("COG"))).log) == log(GONE)


def test_an_outsiders_log_may_have_any_form():
    assert scrubbed(Outsider(), "Ö", '{"by": {"\\u00d6": 3}}').log == '{"by":{"(deleted)":3}}'
    assert scrubbed(Outsider(), "Al", "1. Al drops, Alf too").log == f"1. {GONE} drops, Alf too"


def test_a_damaged_recording_is_given_up():
    assert scrubbed(Plaza(), "Al", file=b"no gzip, but Al").recording is None
