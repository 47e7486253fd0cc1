"""Watching a tournament with no login, with and without a delay."""

import json

import pytest

from gamed.games.fencing.messages import Board
from gamed.tournaments.screens.chooser import Chooser
from protocols.chat import FollowChat
from protocols.matches import InFixture
from protocols.messages import Entered, Goodbye, Hello, Join, Left, Said, Say, Welcome
from protocols.refusal import Refusal
from protocols.screens import FollowTeam, ScreenScores, ScreenTable, Watch, Watching
from protocols.tournaments import SignUp
from protocols.vocabulary import encode
from tests import rig as rigs
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.gamed.tournaments.club import Club
from tests.rig import Rig, result_of
from tests.toy import Do, Step, View


def watch(club, key=None, address="192.0.2.9"):
    screen = club.rig.connect(address)
    screen.do(Watch(1, club.id, club.page["watch_key"] if key is None else key))
    return screen


def under_way(rig, names="Ann Bob", **plan):
    club = Club(rig, countdown_seconds=1, **plan)
    people = club.enter(names)
    club.act("start")
    rig.advance(1.1)
    return club, people


def sides(screen):
    return "".join(sorted(name[-1] for name in screen.last(InFixture).sides))


def refusal_of(awaitable):
    with pytest.raises(Refusal) as raised:
        result_of(awaitable)
    return raised.value.reason


def test_a_screen_follows_a_tournament_from_its_sign_up_to_its_podium(rig):
    club = Club(rig, listed=False, countdown_seconds=5)
    screen = watch(club)
    ann, _ = club.enter("Ann Bob")
    rig.advance(1.1)
    assert [team.name for team in screen.last(ScreenTable).teams] == ["Team A", "Team B"]
    club.act("start")
    rig.advance(1)
    assert screen.last(ScreenScores).next_seconds in (4, 5)
    rig.advance(8)
    ann.do(Do("lead"), Say("Psst"))
    rig.advance(2.1)
    (room,), (match,) = club.rooms, screen.last(ScreenScores).matches
    assert (match.room, match.first_score, match.second_score) == (room.charter.id, 1, 0)
    assert (screen.last(Entered).seat, screen.last(Entered).key, sides(screen)) == (0, "", "AB")
    ticks = [screen.last(View).ticks, *(step.ticks for step in screen.all(Step))]
    assert ticks == list(range(ticks[0], ticks[0] + len(ticks)))
    assert len(ticks) > 8
    assert (screen.last(View).secret, screen.all(Said), room.audience.spectators) == ("", [], 0)

    club.win("A")
    rig.advance(3)
    assert (screen.last(ScreenTable).podium[0], screen.all(Left)) == (club.team("A"), [])
    rig.advance(7)
    assert screen.last(Left).reason == "match_over"
    screen.cut()
    rig.advance(2)
    assert not [timer for timer in rig.timers() if "screens" in repr(timer).lower()]


def test_a_watch_only_link_gives_no_seat_no_sign_up_and_no_chat(rig):
    club, _ = under_way(rig, listed=False, format="swiss")
    key, room = club.page["watch_key"], club.rooms[0].charter.id
    assert watch(club, "wrong").last(Goodbye).reason == "no_tournament"
    assert [watch(club, one).last(Watching).signs_up for one in (key, club.key)] == [False, True]
    for command in (Hello(name="Eve"), Join(room, key), Say("Hi"), Do("win"), SignUp(club.id)):
        screen = rig.connect()
        screen.post(Watch(1, club.id, key))
        assert screen.do(command) == "watch_only"
        assert not screen.all(Welcome)

    eve, page = rig.guest("Eve"), result_of(rig.api.tournaments.page(club.id, key)).content
    assert club.key.encode() not in page
    assert eve.do(FollowChat(json.loads(page)["chat"], True)) == "no_channel"
    assert eve.do(SignUp(club.id, key))
    assert eve.do(Join(room, key)) == "reserved"
    assert eve.do(Join(room, key, spectate=True), Say("Psst")) == "spectating"


def test_a_screen_goes_to_the_liveliest_match_unless_it_follows_a_team(rig):
    club, (_, bob, *_) = under_way(rig, "Ann Bob Cy Di")
    free, pinned = watch(club), watch(club)
    pinned.do(FollowTeam(club.team("D")))
    rig.advance(22)
    assert (sides(free), sides(pinned)) == ("AD", "AD")
    bob.do(Do("lead"))
    rig.advance(3)
    assert (sides(free), sides(pinned)) == ("BC", "AD")
    assert (len(free.all(Entered)), len(pinned.all(Entered))) == (2, 1)
    pinned.do(FollowTeam(0))
    rig.advance(1.1)
    assert sides(pinned) == "BC"


def test_the_choice_does_not_flit_and_stays_for_the_result():
    choose = Chooser().choose
    assert choose({"a": 1, "b": 0}, 0) == "a"
    assert choose({"a": 0, "b": 9}, 19) == "a"
    assert choose({"a": 4, "b": 6}, 20) == "a"
    assert choose({"a": 4, "b": 7}, 21) == "b"
    assert [choose({"a": 9}, now) for now in (22, 27, 28)] == ["b", "b", "a"]
    assert choose({}, 40) is None


def test_a_delay_holds_back_the_picture_the_scores_and_the_table_together(rig):
    club, (ann, _) = under_way(rig, screen_delay_seconds=30)
    rig.advance(35)
    screen, (room,) = watch(club), club.rooms
    ann.do(Do("lead"))
    rig.advance(5)
    assert (room.logic.ticks - screen.last(Step).ticks) / 4 == pytest.approx(30, abs=0.3)
    club.win("A")
    rig.advance(24.9)
    assert screen.last(ScreenScores).matches[0].first_score == 0
    rig.advance(5)
    assert screen.last(ScreenScores).matches[0].first_score == 1
    assert screen.last(ScreenTable).state == watch(club).last(ScreenTable).state == "running"
    rig.advance(2.1)
    assert screen.last(ScreenTable).state == "finished"


def test_nothing_gets_round_a_delay_even_after_a_kill(rig, monkeypatch):
    club, (ann, _) = under_way(rig, screen_delay_seconds=30)
    rig.advance(2)
    club.rig = rig = rig.crashed()
    ann, room = rig.log_in(ann), club.rooms[0].charter.id
    for one in (ann, rig.guest("Eve")):
        assert one.do(Join(room, spectate=True)) == "delayed"
    assert refusal_of(rig.api.room_state(room, "")) == "delayed"
    screen = watch(club)
    rig.advance(29.9)
    assert screen.all(Entered | ScreenTable) == []
    rig.advance(5)
    assert screen.last(Entered).room == room

    club.win("A")
    (match,) = club.page["rounds"][0][0]["matches"]
    monkeypatch.setattr(rigs, "WALL", rigs.WALL + 29)
    assert refusal_of(rig.api.history.replay_size(match, "")) == "sealed"
    monkeypatch.setattr(rigs, "WALL", rigs.WALL + 1)
    assert result_of(rig.api.history.replay_size(match, ""))


def test_a_delay_keeps_within_its_memory_and_the_watched_match_goes_on(tmp_path):
    rig = Rig(tmp_path, "limits.screen_delay_bytes = 180_000")
    club, _ = under_way(rig, "Ann Bob Cy Di Eve Fay Gus Hal", screen_delay_seconds=20)
    screen, memory, most = watch(club), rig.core.tournaments.screens._memory, 0
    for _ in range(90):
        rig.advance(1)
        most = max(most, memory.used)
    assert 100_000 < most < 180_000
    behind = club.rooms[0].logic.ticks - screen.last(Step).ticks
    assert (behind / 4, screen.all(Left)) == (pytest.approx(20, abs=0.3), [])
    club.act("cancel")
    screen.cut()
    rig.advance(25)
    assert (memory.used, memory.sharers) == (0, 0)


def test_screens_share_one_view_and_one_that_lags_starts_afresh(rig, monkeypatch):
    club, _ = under_way(rig)
    logic, views = club.rooms[0].logic, []
    monkeypatch.setattr(logic, "view", lambda seat: views.append(seat) or View(logic.ticks, ""))
    slow, *others = [watch(club) for _ in range(20)]
    rig.advance(3)
    assert views == [None]
    assert all(other.events == slow.events for other in others)
    slow.producer.pauseProducing()
    heard = len(slow.events)
    rig.advance(3)
    assert len(slow.events) == heard
    slow.producer.resumeProducing()
    rig.advance(2)
    assert len(slow.all(Entered)) == 2
    assert slow.last(Step) == others[0].last(Step)


def test_screens_are_bounded_and_charged_and_a_banned_address_is_refused(tmp_path):
    rig = Rig(tmp_path, "limits.screens_per_tournament = 2")
    club, _ = under_way(rig)
    first, second = watch(club), watch(club, address="198.51.100.7")
    assert watch(club).last(Goodbye).reason == "screens_per_tournament"
    rig.advance(3)
    payer = rig.budget.payer_at("198.51.100.7")
    share = rig.budget.share_of_requests(payer)
    rig.advance(5)
    assert rig.budget.share_of_requests(payer) > share

    rig.command("ban", target="198.51.100.0/24")
    rig.advance(10)
    assert second.last(Goodbye).reason == "banned"
    assert watch(club, address="198.51.100.8").last(Goodbye).reason == "banned"
    assert watch(club).all(Watching) == first.all(Watching)


def test_a_screen_sees_no_more_of_a_fencing_match_than_a_spectator(rig, tmp_path):
    stock_up(tmp_path, 7)
    club = Club(rig, game="fencing", bots=2, options={"countdown_seconds": "0"})
    club.act("start")
    screen = watch(club)
    rig.advance(1)
    spectator = rig.guest("Eve", club.rooms[0], spectate=True)
    rig.advance(2)
    assert screen.all(Board)
    before = len(screen.events), len(spectator.events)
    rig.advance(30)
    seen, allowed = (
        [encode(event) for event in one.events[start:] if event.type >= 0x8000]
        for one, start in zip((screen, spectator), before, strict=True)
    )
    assert seen == allowed != []
    late = watch(club)
    rig.advance(1.1)
    board = late.last(Board)
    assert board.claims
    assert board.letters == board.clues == []
