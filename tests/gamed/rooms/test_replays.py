"""What a match's recording holds, and how long it is kept."""

from itertools import pairwise

import pytest

from gamed.games.endgame.messages import Arena
from gamed.games.fencing.messages import Board, Hindsight, Update
from gamed.games.plaza.messages import Scene
from protocols import recording
from protocols.messages import VOCABULARY, Entered, Finished, Open, Roster, Say
from protocols.refusal import Refusal
from protocols.vocabulary import FIRST_GAME_TYPE, encode, type_of
from tests import rig as rigging
from tests.gamed.games.fencing.sandbox import pieced_together
from tests.gamed.lobby.scene import duel
from tests.rig import Rig, result_of
from tests.toy import Do, Step


def fetch(rig, match, key=""):
    api = rig.api
    return result_of(
        api.history.replay_part(
            match, size := result_of(api.history.replay_size(match, key)), 0, size
        )
    )


def watch(rig, game, match):
    """Each entry, with its event."""
    vocabularies = VOCABULARY, rig.core.games[game].vocabulary
    return [
        (entry, vocabularies[type_of(entry.payload) >= FIRST_GAME_TYPE].decode_event(entry.payload))
        for entry in recording.read(fetch(rig, match))
    ]


def play_out(rig, game, **options):
    """Bots play while someone watches. Gives the room, the watcher and the recording."""
    room = rig.open(game, bots=4, **options)
    watcher = rig.guest("Sam", room, spectate=True)
    if game == "plaza":  # Football has no teams of its own, and so no result.
        room.logic._state.teams.members.update({1: "red", 2: "blue"})
    while not room.match.result:
        assert rig.clock.seconds() < 100
        rig.advance(0.05)
    return room, watcher, watch(rig, game, watcher.last(Finished).match)


MATCHES = [
    ("plaza", Scene, {"seconds": 30, "room": "stadium"}),
    ("fencing", Board, {"seconds": 40, "level": "hard"}),
    ("endgame", Arena, {"seconds": 20, "closing_speed": 20}),
]


@pytest.mark.parametrize(("game", "view", "options"), MATCHES, ids=[game for game, *_ in MATCHES])
def test_a_replay_has_keyframes_and_its_last_frame_is_the_final_state(rig, game, view, options):
    room, watcher, entries = play_out(rig, game, **options)
    extras = list(room.logic.replay_extras())
    assert [event for _, event in entries[len(entries) - len(extras) :]] == extras
    follows_view = {type(event) for event in extras}
    entries = [
        (entry, event)
        for entry, event in entries
        if not (isinstance(event, Hindsight) or (entry.keyframe and type(event) in follows_view))
    ]
    (_, first), *_, (last, final) = entries
    assert (type(first), first.game, last.keyframe) == (Entered, game, True)
    assert encode(final) == encode(room.logic.view(None))
    keyframes = [(entry.milliseconds, type(event)) for entry, event in entries if entry.keyframe]
    assert [kind for _, kind in keyframes] == [Roster, view] * (len(keyframes) // 2)
    assert [at for at, _ in keyframes[:6:2]] == [0, 10_000, 20_000]
    if game != "fencing":  # There it shows more than a spectator saw.
        played = [event for entry, event in entries[1:] if not entry.keyframe]
        seen = [event for event in watcher.events if event.type >= FIRST_GAME_TYPE]
        played = [event for event in played if event.type >= FIRST_GAME_TYPE]
        assert played == seen[-len(played) :]


def test_fencings_replay_shows_clues_and_letters_and_adds_up_from_any_keyframe(rig):
    _, watcher, entries = play_out(rig, "fencing", seconds=40, level="hard")
    updates = [event for _, event in entries if isinstance(event, Update)]
    assert sum(len(update.letters) for update in updates) == len(entries[-2][1].claims) > 0
    assert not any(update.letters for update in watcher.all(Update)[:-1])
    boards = [
        n for n, (entry, event) in enumerate(entries) if entry.keyframe and type(event) is Board
    ]
    for start, end in pairwise(boards[1:-1]):
        between = [event for _, event in entries[start:end]]
        assert pieced_together(between) == pieced_together([entries[end][1]])
        assert entries[start][1].clues


def test_a_recording_has_no_chat_and_no_seats_secret(rig):
    ada, *_ = duel(rig)
    ada.do(Say("our plan", team=True), Say("good luck"))
    rig.advance(1)
    ada.do(Do("win"))
    entries = watch(rig, "toy", ada.last(Finished).match)
    assert any(isinstance(event, Step) for _, event in entries)
    everything = b"".join(entry.payload for entry, _ in entries)
    assert [word for word in (b"plan", b"luck", b"secret") if word in everything] == []


def test_a_recording_is_served_only_after_the_result_and_with_a_private_rooms_key(rig):
    ada = rig.guest("Ada")
    ada.do(Open("toy", [], private=True), Do("begin"))
    key = ada.last(Entered).key
    with pytest.raises(Refusal, match="no such match"):
        fetch(rig, 1, key)
    ada.do(Do("finish"))
    with pytest.raises(Refusal, match="no such match"):
        fetch(rig, 1)
    assert next(recording.read(fetch(rig, 1, key)))


def kept(rig):
    return [match["replay"] for match in result_of(rig.api.history.matches(None, "", None))]


def test_a_match_too_long_to_record_is_stored_without_it(tmp_path):
    rig = Rig(tmp_path, "limits.recording_bytes = 1000")
    ada = rig.guest("Ada", rig.open())
    for seconds in (1, 60):
        ada.do(Do("begin"))
        rig.advance(seconds)
        ada.do(Do("finish"))
    assert kept(rig) == [False, True]


def test_old_recordings_are_removed_by_size_and_by_age(tmp_path, monkeypatch):
    rig = Rig(tmp_path, "limits.replay_store_bytes = 200\nlimits.replay_days = 2")
    ada = rig.guest("Ada", rig.open())
    ada.do(*[Do("begin"), Do("finish")] * 3)
    assert 2 * len(fetch(rig, 1)) <= 200 < 3 * len(fetch(rig, 1))
    ada.cut()
    rig.advance(600)
    assert kept(rig) == [True, True, False]
    monkeypatch.setattr(rigging, "WALL", rigging.WALL + 2 * 86_400 + 1)
    rig.advance(600)
    assert kept(rig) == [True, True, False], "a leap of the system clock is not believed"
    rig = rig.restarted()
    assert kept(rig) == [False] * 3
    with pytest.raises(Refusal, match="No recording"):
        fetch(rig, 3)


def test_a_recording_of_another_version_is_refused(monkeypatch):
    file = recording.Writer().finish()
    monkeypatch.setattr(recording, "HEADER", b"gamedrec\0\2")
    with pytest.raises(ValueError, match="not a gamed recording"):
        list(recording.read(file))


def test_a_private_rooms_recording_does_not_hold_its_key(rig):
    ada = rig.guest("Ada")
    ada.do(Open("toy", [], private=True), Do("begin"), Do("finish"))
    ((file,),) = rig.database.connection.execute("SELECT file FROM recordings")
    entered = VOCABULARY.decode_event(next(recording.read(file)).payload)
    assert (entered.room, entered.key) == (ada.last(Entered).room, "")


def test_a_fencing_replay_has_each_teams_reach_and_misses_from_any_keyframe(rig):
    _, watcher, entries = play_out(rig, "fencing", seconds=90, level="easy")
    reach, misses, checked = set(), {}, 0
    for entry, event in entries:
        if isinstance(event, Hindsight):
            told = {(miss.team, miss.square): miss.text for miss in event.misses}
            if entry.keyframe:
                assert (set(event.reach), told) == (reach, misses)
                checked += 1
            reach, misses = reach | set(event.reach), misses | told
    assert (checked > 3, {one.team for one in reach}, bool(misses)) == (True, {0, 1}, True)
    assert watcher.all(Hindsight) == []
