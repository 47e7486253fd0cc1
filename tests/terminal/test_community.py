"""Chat, friends, messages and moderation, as someone at a terminal meets them."""

from protocols import friends, lobby
from protocols.accounts import RecoveryCode
from protocols.chat import LOBBY, ChatLines, FollowChat, Post
from protocols.messages import Left, Open, Said, Say, SetPassword
from tests.rig import Rig
from tests.terminal.sitter import Sitter


def looks(sitter, word):
    """The attributes in which that word is drawn."""
    runs = [run for row in sitter.screen.render(sitter.size).content() for run in row]
    return {repr(attribute) for attribute, _, text in runs if word.encode() in text}


def test_only_the_games_that_are_on_are_listed(tmp_path):
    installed = Rig(tmp_path).core.games
    (tmp_path / "other").mkdir()
    ada = Sitter(Rig(tmp_path / "other", 'site.games = ["fencing"]'), "Ada", installed)
    for page in "15":
        assert "Fencing" in ada.press(page)
        assert "Plaza" not in ada.text


def test_a_line_in_the_lobby_is_answered_reported_and_removed(rig, ada):
    bob = rig.guest("Bob")
    bob.do(FollowChat(LOBBY), Post(LOBBY, "buy gold " * 12 + "now"))
    line = bob.last(ChatLines).lines[0].id
    ada.wait(1)
    assert "Ada: no thanks" in ada.press("/", *"no thanks", "enter")
    assert "gold now" in ada.text
    ada.choose("Bob: buy", "Report this line", "Spam")
    assert "gone to the moderators" in ada.press(*"an advert", "enter")
    (report,) = rig.command("reports")
    assert "an advert" in str(rig.command("report", report=report["id"]))
    rig.command("remove_line", line=line)
    assert "buy gold" not in ada.wait(1)


def test_removed_lines_leave_a_rooms_chat_and_a_thread(rig, ada):
    bob = rig.guest("Bob", rig.standing("stadium"))
    ada.enter(rig.standing("stadium"))
    bob.do(Say("rude aloud"), lobby.Tell("Ada", "rude in private"))
    ada.press("esc")
    ada.choose("Earlier chat", "rude in private", "Report this line", "Abuse")
    ada.press("enter")
    rig.command("remove_line", line=bob.last(Said).line)
    assert "rude aloud" not in ada.text
    ada.press("esc")
    assert ada.choose("Messages", "Bob").count("rude in private") == 2
    rig.command("remove_line", line=bob.last(lobby.Told).line, private=True)
    assert "rude" not in ada.text


def test_a_friend_is_found_asked_and_joined(rig, ada):
    bob, cy = rig.guests("Bob Cy")
    ada.press("6")
    ada.choose("Find a player")
    assert "Cy" not in ada.press(*"bO", "enter")
    assert "You have asked" in ada.choose("Bob", "Add friend")
    bob.do(friends.AddFriend("Ada"))
    cy.do(friends.AddFriend("Ada"))
    assert "Friends (1)" in ada.text
    ada.choose("Cy", "Accept")
    cy.cut()
    bob.do(Open("plaza", []))
    assert "offline" in ada.wait(1)
    ada.choose("in Plaza", "Join them")
    assert [one.name for one in ada.session.visit.roster.occupants] == ["Bob", "Ada"]


def test_messages_are_kept_and_strangers_can_be_shut_out(rig, ada):
    bob, cy = rig.guests("Bob Cy")
    for number in range(52):
        (bob if number else cy).do(lobby.Tell("Ada", f"line {number}."))
        if number == 1:
            ada.press("/", *"go on", "enter")
        rig.advance(1.1)
    later = Sitter(rig, "Ada")
    assert "Messages (51 unread)" in later.press("6")
    assert "Bob: line 51." in later.choose("Messages", "Bob (50 unread)")
    assert "Ada: go on" in later.press("end", "enter")
    later.choose("Answer")
    later.press(*"enough", "enter")
    assert bob.last(lobby.Told).text == "enough"
    later.choose("Messages (1 unread)", "Cy")
    later.press("esc")
    assert "write to me: on" in later.choose("Messages", "Only friends")
    assert "unread" not in later.text
    assert rig.guest("Di").do(lobby.Tell("Ada", "hello")) == "friends_only"


def test_a_badge_is_drawn_as_no_name_or_line_can_be(rig, ada):
    mia, bob = rig.guests("Mia Bob")
    mia.do(SetPassword("", "long enough"))
    rig.command("role", name="Mia", role="moderator")
    bob.do(lobby.Tell("Ada", " moderator "))
    mia.do(lobby.Tell("Ada", "hello"))
    assert "Mia  moderator : hello" in ada.text
    assert len(looks(ada, "moderator") - looks(ada, "Bob") - looks(ada, "hello")) == 1
    rig.command("role", name="Mia", role="player")
    assert "Mia: hello" in ada.text


def test_a_warning_stays_until_it_is_read_and_a_mute_until_it_ends(rig, ada):
    rig.command("warn", name="Ada", reason="Be kind.")
    rig.command("mute", name="Ada", seconds=60, reason="Flooding.")
    again = Sitter(rig, "Ada")
    assert "Esc: A moderator has warned you: Be kind." in again.text
    again.press("esc", "enter")
    third = Sitter(rig, "Ada")
    assert "warned" not in third.text
    assert "muted until 2027-01-15 08:01 UTC. Flooding." in third.text
    assert "muted" not in third.wait(61)


def test_a_host_puts_out_a_spectator_and_reports_them(rig, ada):
    ada.session.send(Open("plaza", []))
    ada.wait(0)
    bob = rig.guest("Bob", rig.directory.rooms[ada.session.visit.entered.room], spectate=True)
    ada.wait(1)
    ada.press("esc")
    ada.choose("Who is here", "Bob (watching)", "Report", "Their name")
    ada.press("enter", "esc")
    ada.choose("Who is here", "Bob", "Put out")
    assert (bob.last(Left).reason, len(rig.command("reports"))) == ("put_out", 1)


def test_renaming(ada):
    ada.press("esc")
    ada.choose("Change your name")
    assert "Zed at test" in ada.press(*"Zed", "enter")


def test_a_recovery_code_logs_in_and_the_next_is_shown(rig):
    bob = rig.guest("Bob")
    bob.do(SetPassword("", "long enough"))
    sitter, code = Sitter(rig), bob.last(RecoveryCode).code
    sitter.press(*"Bob", "tab", *"a new password", "tab", *f"recovery.{code}", "enter")
    new = sitter.session.notices.recovery_code
    assert new not in ("", code)
    assert new in sitter.text
    assert new not in sitter.choose("written it down")
