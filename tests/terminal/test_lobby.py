from protocols import lobby
from protocols.building import Build, Entry
from protocols.lobby import Kind, Situation, Told
from protocols.messages import Entered, Leave, Open, Said
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.terminal.sitter import Sitter


def form_team(rig, names, game="fencing"):
    captain, mate = rig.guests(names)
    captain.do(lobby.Seek(game))
    mate.do(lobby.Enlist(captain.last(Situation).key))
    return captain, mate


def test_a_team_forms_chats_and_challenges(rig, ada):
    stock_up(rig.settings.data, 9)
    bob = rig.guest("Bob")
    cy, _ = form_team(rig, "Cy Di")
    ada.press("5")
    assert "Your team for Fencing" in ada.choose("team-mates in Fencing")
    ada.wait(1)
    ada.press("4")
    ada.choose("Bob", "Invite")
    bob.do(lobby.Answer(bob.last(Situation).requests[0].id, True))
    ada.press("/", *"hi", "enter")
    assert bob.last(Told) == Told("Ada", "", "hi")
    ada.wait(1)
    ada.press("5")
    ada.choose("Cy, Di", "Challenge")
    cy.do(lobby.Answer(cy.last(Situation).requests[0].id, True))
    assert "Blue (you)" in ada.wait(4)
    ada.press("esc")
    assert "Leave, and lose" in ada.choose("Leave the room")
    ada.wait(30)
    ada.press("esc", "esc")
    assert "1 of 2 on your side would resign" in ada.choose("Resign", "once your side agrees")
    ada.press("esc")
    assert "would resign" not in ada.choose("Play on after all")


def test_a_request_is_answered_from_inside_a_room(rig, ada):
    ada.enter(rig.standing("stadium"))
    bob = rig.guest("Bob")
    bob.do(lobby.Seek("fencing"), lobby.Ask(Kind.INVITE, "Ada", []))
    assert "Esc: Bob invites you to a team for Fencing" in ada.text
    assert "You have joined Bob's team." in ada.press("esc", "enter")


def test_chat_goes_to_the_chosen_channel(rig, ada):
    bob = rig.guest("Bob", rig.standing("stadium"))
    ada.enter(rig.standing("stadium"))
    bob.do(lobby.Tell("Ada", "psst"))
    assert "[to you] Bob: psst" in ada.press("enter", *"all", "enter")
    ada.press("enter", "tab", "tab", *"yes", "enter")
    assert (bob.last(Said).text, bob.last(Told).text) == ("all", "yes")


def test_repeated_news_is_counted(ada):
    for _ in range(3):
        ada.session.send(lobby.Tell("", "anyone?"))
    assert "You have no team yet. (3 times)" in ada.wait(0)


def test_quick_play_and_a_rematch(rig, ada):
    assert "Looking for rivals at Fencing" in ada.choose("Quick play")
    bob = rig.guest("Bob")
    bob.do(lobby.Queue("fencing"))
    assert "Esc: Are you ready for Fencing? 1 of 2 ready" in ada.wait(1)
    ada.press("esc", "enter")
    ada.wait(1)
    first = ada.session.visit.entered.room
    rig.directory.rooms[first].logic.forfeit("blue")
    assert "ask for a rematch" in ada.wait(5)
    bob.do(lobby.Rematch())
    ada.press("esc", "enter")
    assert ada.session.visit.entered.room != first


def test_built_and_private_rooms_can_be_reached(rig, ada):
    bob = rig.guest("Bob")
    bob.do(Build("plaza", "Den", Entry.EVERYONE, []))
    ada.press("3")
    assert "Plaza: Den" in ada.choose("Den", "Join")
    ada.session.send(Leave())
    bob.do(Open("plaza", [], private=True))
    room = bob.last(Entered)
    ada.press("2")
    ada.choose("private room")
    ada.press(*f"http://test/room/{room.room}?key={room.key}", "enter")
    assert (ada.session.visit.entered.room, ada.session.visit.seat) == (room.room, 2)


def test_a_game_with_no_view_is_only_watched(rig, ada):
    ada.session.follow_link(rig.open("toy").charter.id, "")
    assert "cannot be shown in a terminal" in ada.wait(0)
    assert "Take a seat" not in ada.press("esc")
    assert ada.session.visit.seat == 0


def test_nothing_leads_to_a_seat_in_a_game_that_cannot_be_played(rig, ada):
    bob = rig.guest("Bob")
    bob.do(lobby.Seek("endgame"), lobby.Ask(Kind.INVITE, "Ada", []))
    assert "Esc: Bob invites you to a team for Endgame" in ada.text
    assert "Decline" in ada.press("esc")
    assert "Accept" not in ada.text
    ada.press("esc")
    assert "team-mates in Endgame" not in ada.press("5")
    again = Sitter(rig)
    again.session.log_in("", ticket=bob.welcome.key)
    assert "You have left your team: Endgame needs a browser." in again.wait(0)
    assert again.session.situation.team is None
