"""The bytes that a Habbo client is sent, written out from the protocol's description."""

import pytest

from gamed.games.plaza.messages import Dress, Frame, Walk
from gamed.games.plaza.rules.figure import Gender
from gamed.games.plaza.workshop_messages import Paint, Place, Remove, Shift
from protocols.building import Befriend, Build, Entry, Trust
from protocols.lobby import Option, Tell, Told
from protocols.messages import Entered, Leave, Said, Say
from protocols.refusal import Refusal
from protocols.routes import NO_OUTAGE, Outage
from protocols.vocabulary import Packet
from tests.busy import Busy
from tests.gamed.games.plaza.habbo import Habbo, body, packet, ticket
from tests.rig import Rig

SETTINGS = 'habbo = "tcp:0"\n[games.plaza]\nstanding_bots = false\nsprites = { RUG = 77 }\n'
FIGURE = "hd-180-1.ch-210-66"
YARD = """
name = "Yard"
door = [0, 1]
rights = ["Keeper"]
plan = '''
x0001
00000
x0000
x0000
'''
items = [
  { kind = "football", at = [1, 1] },
  { kind = "football_goal_red", at = [3, 0], rotation = 6 },
  { kind = "football_counter_red", at = [4, 0] },
  { kind = "game_timer", at = [3, 3] },
  { kind = "football_gate", at = [1, 0], kit = "ch-225-73" },
  { kind = "icetag_field", at = [1, 2] },
  { kind = "turf", at = [2, 0] },
]
"""


@pytest.fixture
def rig(tmp_path):
    (tmp_path / "rooms").mkdir()
    (tmp_path / "rooms/yard.toml").write_text(YARD)
    return Rig(tmp_path, SETTINGS)


@pytest.fixture
def yard(rig):
    return rig.standing("yard")


@pytest.fixture
def ada(rig, yard):
    ada = Habbo(rig).log_in("Ada").send(2730, "F", FIGURE)
    ada.enter(yard)
    ada.wait(0.5).take()
    return ada


def item(number, sprite, x, y, way=0, z="0.0", height="0.0", state="0", usage=0):
    return body(number, sprite, x, y, way, z, height, 0, 0, state, -1, usage, 0)


def status(unit, x, y, way, text):
    return body(1, unit, x, y, "0.0", way, way, text)


def listed(number, name, people):
    return body(number, name, 0, "", 0, people, 100, "", 0, 0, 0, 0, 0, 0)


def test_logging_in(rig):
    ada = Habbo(rig).send(4000, "NITRO-1-6-6", "HTML5", 2, 1).send(2419, ticket(rig, "Ada"))
    assert ada.value() == bytes.fromhex("00000002 09bb")
    ada.clear()
    assert ada.wait(20).value() == b"", "not even a ping comes before it asks who it is"
    figure = "hd-180-1.hr-100-61.ch-210-66.lg-270-82.sh-290-62"
    assert ada.send(357).take().all == [
        (2725, body(1, "Ada", figure, "M", "", "", False, 0, 0, 0, False, "", False, False)),
        (411, body(2, 0, False)),
        (2875, bytes(8)),
    ]
    assert ada.wait(15).value() == bytes.fromhex("00000002 0f58")


def test_the_navigator_finds_plazas_rooms_alone(rig, yard):
    rig.open("toy")
    ada = Habbo(rig).log_in("Ada").send(2110).send(249, "hotel_view", "roomname:YA")
    room, title = listed(yard.charter.id, "Yard", 0), "Public rooms"
    assert ada.take().all == [
        (3052, body(2, "hotel_view", 0, "myworld_view", 0)),
        (2690, body("hotel_view", "roomname:YA", 1, title, title, 0, False, 0, 1, room)),
    ]
    assert b"Toy" not in ada.send(249, "hotel_view", "").take().of(2690)[0]
    assert ada.send(2230, yard.charter.id, 0, 1).take().all == [
        (687, body(False, room, True, False, False, False, 0, 0, 0, False, 0, 1, 1, 50, 1))
    ]


def test_entering_a_room(rig, yard):
    bo = rig.guest("<b>Bo", yard)
    bo.do(Dress(Gender.MALE, FIGURE))
    rig.advance(0.5)
    ada = Habbo(rig).log_in("Ada").send(2312, yard.charter.id, "")
    assert ada.take().all == [(758, b""), (2031, body("gamed", yard.charter.id))]
    assert ada.send(3898).take().all == [(1723, body(0))]
    got = ada.send(2300).take()
    assert got.headers == [2753, 1664, 1301, 1778, 1369, 374, 1640, 2429, 749]
    heights = "ffff 4000 0000 4000 4300  0000 0000 0000 4000 0000"
    heights += "ffff 0000 0000 4000 0000  ffff 0000 0000 4200 4200"
    assert got.of(2753) == [body(5, 20, bytes.fromhex(heights))]
    assert got.of(1664) == [body(0, 1, 2)]
    assert got.of(1301) == [body(True, -1, "x0001\r00000\rx0000\rx0000")]
    items = [
        item(1, 3508, 1, 1, usage=2),
        item(2, 3514, 3, 0, way=6),
        item(3, 3522, 4, 0, z="1.0", height="2.0", usage=1),
        item(4, 3525, 3, 3, height="2.0", state="120", usage=2),
        item(5, 3516, 1, 0),
        item(6, 3736, 1, 2),
    ]
    assert got.of(1778) == [body(1, 0, "", 6, *items)]
    assert got.of(1369) == [bytes(8)]
    other = body(
        2**30 + 1, "«b»Bo", "", FIGURE, 1, 0, 1, "0.0", 2, 1, "M", -1, -1, "", "", 0, False
    )
    assert got.of(374)[0].startswith(body(2, other, 2, "Ada"))
    assert got.of(749) == [body(yard.charter.id, False)]
    assert ada.send(2300).take().all == []


def test_a_walk_names_the_tile_being_left_and_ends_with_a_bare_status(ada):
    assert ada.send(3320, 2, 3).wait(2).take().of(1640) == [
        status(1, 0, 1, 3, "/mv 1,2,0.0/"),
        status(1, 1, 2, 3, "/mv 2,3,0.0/"),
        status(1, 2, 3, 3, "/"),
    ]
    assert ada.send(3301, 2, 0).wait(1).take().of(1640) == [status(1, 2, 3, 0, "/")]


def test_a_kicked_ball_slides_scores_and_jumps_back(ada):
    got = ada.send(99, 1, 0).wait(2).take()
    assert got.of(3207) == [body(x, 1, x + 1, 1, 1, 1, "0.0", "0.0", 0) for x in (1, 2)]
    assert got.of(2547) == [body("3", 0, "1")]
    assert got.of(3776) == [item(1, 3508, 1, 1, usage=2)]


def test_a_kit_is_worn_over_the_own_figure(ada):
    got = ada.send(3320, 1, 0).wait(1).take()
    assert (got.of(3920), got.of(2429)) == ([body(1, "hd-180-1.ch-225-73", "F", "", 0)], [])
    got = ada.send(2730, "m", "hd-190-2-5.ha-1002").wait(1).take()
    assert got.of(2429) == [body("hd-190-2.ha-1002-0", "M")]


def test_being_tagged_is_an_effect(rig, yard, ada):
    rig.guest("Bo", yard).do(Walk(2, 3))
    ada.wait(2).take()
    got = ada.send(3320, 1, 2).wait(1).take()
    assert (got.of(1167), got.of(448)) == (
        [body(1, 46, 0), body(2, 38 + _female(yard), 0)],
        [b"\1"],
    )


def _female(yard):
    return yard.logic.view(None).looks[1].gender is Gender.FEMALE


def test_both_kinds_of_client_hear_each_other_and_see_each_other_go(rig, yard, ada):
    bo = rig.guest("Bo", yard)
    assert ada.take().headers == [374, 1640]
    bo.do(Say("/mv 9,9,9/ héllo"))
    ada.send(1314, "世界", 0).send(2085, "OI", 0)
    assert ada.take().all == [
        (1446, body(2, "/mv 9,9,9/ héllo", 0, 0, 0, 16)),
        (1446, bytes.fromhex("00000001 0006e4b896e7958c 00000000 00000000 00000000 00000002")),
        (1036, body(1, "OI", 0, 0, 0, 2)),
    ]
    assert [said.text for said in bo.all(Said)][1:] == ["世界", "OI"]
    bo.do(Leave())
    assert ada.send(105).take().all == [(2661, body("2")), (122, b"")]


def test_rights_decide_who_works_the_timer_and_the_counters(rig, yard, ada):
    assert b"do not have the right" in ada.send(99, 3, 2).take().of(2704)[0]
    keeper = Habbo(rig).log_in("Keeper")
    got = keeper.enter(yard)
    assert (got.of(780), got.of(1640)[-1]) == ([body(1)], status(2, 0, 1, 2, "/flatctrl 1/"))
    for number, param, state in [(3, 2, "1"), (3, 1, "0"), (4, 2, "180")]:
        assert keeper.send(99, number, param).wait(0.5).take().of(2547) == [
            body(str(number), 0, state)
        ]
    assert keeper.send(99, 4, 1).wait(1).send(99, 4, 1).wait(5).take().of(2547) == [
        body("4", 0, "179")
    ]


def test_a_builders_changes_are_seen_live(rig):
    bo = rig.guest("Bo")
    bo.do(Build("plaza", "Den", Entry.LINK, [Option("room", "empty")]))
    entered = bo.last(Entered)
    room, ada = rig.directory.rooms[entered.room], Habbo(rig).log_in("Ada")
    assert ada.enter(room).headers == [899, 3801]
    assert ada.enter(room, "wrong").all == [(1600, body(-100002)), (122, b"")]
    assert 749 in ada.enter(room, entered.key).headers
    bo.do(Place("rug", 3, 3, 3, 3, 0), Shift(1, 7, 7, 2), Remove([1]))
    assert ada.take().all == [
        (1534, item(1, 77, 3, 3) + body("")),
        (3776, item(1, 77, 7, 7, way=2)),
        (2703, body("1", False, 0, 0)),
    ]
    bo.do(Place("football_gate", 3, 3, 3, 3, 0), Befriend("Ada", Trust.BUILDER))
    assert ada.send(924, 2, "M", "ch-225-82-1").take().of(780) == [body(1)]
    assert bo.last(Frame).kits[0].figure == "ch-225-82"
    bo.do(Befriend("Ada", Trust.GUEST), Paint(12, 0, 12, 0, "3"))
    got = ada.wait(3).take()
    assert (got.of(2392), got.of(160)) == ([b""], [body(entered.room)])
    assert b"x000000000003\r" in ada.enter(room).of(1301)[0]
    assert len(room.people) == 2


def test_an_owner_is_told_that_the_room_is_theirs(rig):
    bo = rig.guest("Bo")
    bo.do(Build("plaza", "Den", Entry.FRIENDS, []))
    number = bo.last(Entered).room
    habbo = Habbo(rig).send(2419, ticket(rig, "Bo")).send(357)
    assert habbo.take().of(2875) == [body(0, number)], "their seat was held"
    got = habbo.enter(rig.directory.rooms[number])
    assert (got.of(749), got.of(780), got.of(339)) == ([body(number, True)], [body(4)], [b""])
    assert b"Den" in habbo.send(249, "myworld_view", "").take().of(2690)[0]


def test_freeze_is_shown_by_the_states_of_its_tiles(rig):
    ada = Habbo(rig).log_in("Ada")
    room = rig.standing("freeze")
    ada.enter(room)
    assert ada.send(3320, 2, 12).wait(2).take().of(1167) == [body(1, 40, 0)]
    world = room.logic._world
    ada.send(99, world.of_kind("game_timer")[0].id, 1).wait(1).take()
    tile = world.floor.top(world.avatars[1].tile)
    states = b"".join(data for _, data in ada.send(99, tile.id, 0).wait(3).take().all)
    assert all(body(0, state) in states for state in ("1000", "11000", "11050", "0"))


def test_another_games_room_is_closed_to_it(rig):
    room = rig.open("toy")
    assert Habbo(rig).log_in("Ada").enter(room).of(899) == [body(2, "")]
    assert room.people == []


def test_flash_is_given_its_policy_and_nothing_more(rig):
    flash = Habbo(rig)
    flash.protocol.dataReceived(b"<policy-file-request/>\0")
    allowed = b'<allow-access-from domain="*" to-ports="30000"/>'
    assert flash.value() == b"<cross-domain-policy>" + allowed + b"</cross-domain-policy>\0"
    assert flash.ended


@pytest.mark.parametrize("size", [1, 7, 1000])
def test_frames_may_be_split_or_joined_and_hold_what_is_not_known(rig, yard, size):
    data = packet(1234, "x") + packet(2419, ticket(rig, "Ada"), 5, "surplus") + packet(357, 1)
    ada = Habbo(rig)
    rig.database.stall()
    for start in range(0, len(data), size):
        ada.protocol.dataReceived(data[start : start + size])
    rig.database.release()
    assert ada.take().headers == [2491, 2725, 411, 2875]


@pytest.mark.parametrize(
    ("data", "reason"),
    [
        (b"\xff\xff\xff\xfe", 0),
        (body(4097), 0),
        (body(0), 0),
        (packet(2419, b"\xff\xff"), 0),
        (packet(2419, b"\0\1\xff"), 0),
        (packet(2419, ""), 22),
        (packet(2419, "ticket.unknown"), 22),
        (packet(3320, 1, 1), 22),
        (packet(1234) * 200, 0),
    ],
)
def test_bad_input_ends_that_connection_alone(rig, ada, data, reason):
    stranger = Habbo(rig)
    stranger.protocol.dataReceived(data)
    got = stranger.take()
    assert (got.headers, got.of(4000), stranger.ended) == ([3801, 4000], [body(reason)], True)
    assert ada.send(1314, "still here", 0).take().headers == [1446]


def test_a_ticket_works_once_and_a_lasting_key_is_no_ticket(rig):
    once, key = ticket(rig, "Ada"), rig.guest("Bo").welcome.key
    answers = [Habbo(rig).send(2419, typed).take().all[-1] for typed in (once, once, key)]
    assert answers == [(2491, b""), (4000, body(22)), (4000, body(22))]


def test_numbers_out_of_range_are_ignored(ada):
    ada.send(3320, -1, 999).send(3301, 256, 0).send(99, -5, 0).send(924, -1, "M", FIGURE)
    assert ada.wait(1).take().all == []
    assert ada.send(2312, -7, "").take().headers == [899, 3801, 122]


def test_the_reason_for_a_disconnection_is_given(rig, ada):
    again = Habbo(rig).log_in("Ada")
    assert ada.take().of(4000) == [body(2)]
    silent = Habbo(rig)
    rig.advance(46)
    assert (silent.take().of(4000), again.take().of(4000)) == ([body(112)], [body(113)])


def test_a_translators_fault_closes_no_room(rig, yard, ada, failures, monkeypatch):
    monkeypatch.setattr("gamed.games.plaza.mirror.Mirror.apply", lambda *_: 1 / 0)
    rig.advance(0.5)
    assert (ada.ended, yard.closed, len(failures)) == (True, False, 1)
    failures.clear()


def test_a_client_that_is_sent_into_a_private_room_again_needs_no_password(rig):
    bo = rig.guest("Bo")
    bo.do(Build("plaza", "Den", Entry.LINK, [Option("room", "empty")]))
    room = rig.directory.rooms[bo.last(Entered).room]
    ada = Habbo(rig).log_in("Ada")
    assert 1301 in ada.enter(room, room.charter.key).headers
    bo.do(Paint(5, 5, 5, 5, "1"))
    assert 160 in ada.wait(3).take().headers
    assert (1301 in ada.enter(room).headers, len(room.people)) == (True, 2)


def whispered(unit, text):
    return body(unit, text, 0, 0, 0, len(text))


def test_a_whisper_is_a_private_line_to_the_longest_name_that_it_begins_with(rig, yard, ada):
    bo, peep = rig.guest("Bo", yard), rig.guest("Bo <Peep>", yard)
    got = ada.send(1543, "Bo «Peep» psst", 0).send(1543, "Bo hello there", 0).take()
    assert (peep.all(Told), bo.all(Told)) == (
        [Told("Ada", "Bo <Peep>", "psst")],
        [Told("Ada", "Bo", "hello there")],
    )
    assert got.of(2704) == [whispered(1, "To Bo <Peep>: psst"), whispered(1, "To Bo: hello there")]
    bo.do(Tell("Ada", "yes?"))
    assert ada.take().all == [(2704, whispered(2, "yes?"))]


def test_a_whisper_that_nitro_began_with_half_a_name_goes_to_the_same_player(rig, yard, ada):
    peep, stranger = rig.guest("Bo Peep", yard), rig.guest("Bo")
    ada.send(1543, "Bo Peep one", 0).send(1543, "Bo two", 0)
    assert ([told.text for told in peep.all(Told)], stranger.all(Told)) == (["one", "two"], [])


def test_a_whisper_reaches_someone_elsewhere_or_says_why_not(rig, ada):
    cy = rig.guest("Cy")
    got = ada.send(1543, "cy hi", 0).send(1543, "Di hi", 0).take()
    assert (cy.last(Told).text, got.of(2704)[1]) == ("hi", whispered(1, "Nobody is called 'Di'."))
    assert ada.send(1543, " ", 0).take().headers == [2704]


def test_a_private_line_that_waited_is_shown_once_nitro_listens(rig):
    ada = Habbo(rig).send(2419, ticket(rig, "Ada"), 0)
    rig.guest("Bo").do(Tell("Ada", "hi"))
    assert (1992 in ada.take().headers, ada.send(357).take().headers[-1]) == (False, 1992)


def test_a_private_line_outside_a_room_is_a_bubble_with_no_markup(rig):
    ada = Habbo(rig).log_in("Ada")
    rig.guest("Bo").do(Tell("Ada", "<img src=x>"))
    shown = body("gamed", 2, "display", "BUBBLE", "message", "Bo: &lt;img src=x&gt;")
    assert ada.take().all == [(1992, shown)]


@pytest.mark.parametrize("inside", [False, True])
@pytest.mark.parametrize("request_", [(2312, 1, ""), (2312, 1, "key"), (249, "hotel_view", "")])
def test_a_refusal_of_any_kind_comes_once_as_words(rig, yard, monkeypatch, inside, request_):
    async def refuse(*_):
        raise Refusal("unheard_of", "Not <now>.")

    ada = Habbo(rig).log_in("Ada")
    if inside:
        ada.enter(yard)
    for name in ("open", "browse"):
        monkeypatch.setattr(rig.core.rooms.built, name, refuse)
    got = ada.send(*request_).take()
    assert got.of(3801) + got.of(2704) in (
        [body("Not &lt;now&gt;.")],
        [whispered(1, "Not <now>.")],
    )


def test_a_refused_walk_is_explained_unless_the_tile_is_out_of_reach(yard, ada, monkeypatch):
    def refuse(*_):
        raise Refusal("unheard_of", "Slow down.")

    assert ada.send(3320, 0, 0).take().all == []
    monkeypatch.setattr(yard.logic, "command", refuse)
    assert ada.send(3320, 2, 2).take().all == [(2704, whispered(1, "Slow down."))]


def test_the_closing_of_its_room_and_of_its_connection_are_explained(rig, yard, ada):
    yard.close("closed", "The room was closed.")
    assert ada.take().all == [(122, b""), (3801, body("The room was closed."))]
    ada.protocol._connection.close("unheard_of", "Bye & thanks.")
    assert ada.take().all == [(3801, body("Bye &amp; thanks.")), (4000, body(0))]


def test_translation_waits_its_turn_in_order_and_is_charged_to_its_own_player(tmp_path):
    rig = Busy(tmp_path, "habbo = 'tcp:0'\ngames.plaza.standing_bots = false")
    ada, clients = rig.guest("Ada", room := rig.standing("stadium")), []
    for number in range(6):
        clients.append(client := Habbo(rig).log_in(f"H{number}"))
        client.enter(room)
    for client in clients:
        translator = client.protocol._translator
        translator.translate = lambda p, f=translator.translate: rig.clock.spend(0.004) or f(p)
    rig.advance(0.1)
    began = rig.clock.seconds()
    ada.send(Say("one"))
    assert rig.clock.seconds() - began < 0.015
    ada.send(Say("two"))
    rig.advance(0.4)
    for client in clients:
        assert [b"one" in body for body in client.take().of(1446)] == [True, False]
    shares = [
        rig.budget.share_of_requests(p.payer._replace(exempt=True))
        for p in rig.core.people.players.online.values()
    ]
    assert shares[0] < min(shares[1:]) / 4


def test_a_room_that_another_node_has_brought_back_is_not_entered_again(yard, ada):
    member = next(iter(yard.audience))
    for event in (Outage(lobby=False, room=True), yard.entered(member.seat), NO_OUTAGE):
        member.viewer.send(Packet(event))
    yard.audience.send_view(member)
    assert ada.take().headers == [1992]
    assert 1446 in ada.send(1314, "Hello", 0).take().headers
