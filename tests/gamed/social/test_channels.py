import pytest

from gamed.accounts.roles import Actor, Role
from gamed.service.settings import load_settings
from gamed.social import channel_feed
from protocols.building import Arrange, Build, Entry
from protocols.chat import ChatLines, FollowChat, Post, Unsaid
from protocols.lobby import Block, Enlist, Notice, Seek, Situation, Tell, Told
from protocols.messages import DeleteAccount, Goodbye, Hello, Join, Refused, Said, Say, SetPassword
from protocols.refusal import Refusal
from tests.rig import WALL, Rig

PASSWORD = "correct horse"


def followers(rig, names):
    visitors = rig.guests(names)
    for visitor in visitors:
        visitor.do(FollowChat("lobby"))
    return visitors


def lines(visitor):
    """As their page would have them, by id."""
    page = {}
    for event in visitor.all(ChatLines):
        page = {} if event.whole else {n: s for n, s in page.items() if n not in event.removed}
        page |= {line.id: f"{line.name}: {line.text}" for line in event.lines}
    return dict(sorted(page.items()))


def shown(visitor):
    return list(lines(visitor).values())


def post(rig, visitor, text):
    refused = visitor.do(Post("lobby", text))
    rig.advance(1)
    return refused


def promote(rig, visitor, role="moderator"):
    visitor.do(SetPassword("", PASSWORD))
    rig.command("role", name=visitor.name, role=role)
    return Actor(visitor.welcome.player, Role[role.upper()])


def test_lines_reach_followers_alone_and_outlast_a_restart(rig):
    (ada, bo, cy), di = followers(rig, "Ada Bo Cy"), rig.guest("Di")
    post(rig, ada, "one")
    cy.do(FollowChat("lobby", follow=False))
    post(rig, bo, "two")
    assert shown(ada) == shown(bo) == ["Ada: one", "Bo: two"]
    assert (shown(cy), di.all(ChatLines)) == (["Ada: one"], [])
    assert di.do(Post("lobby", "hi"), FollowChat("attic")) == "out_of_turn no_channel"
    rig = rig.restarted()
    again = rig.log_in(di)
    again.do(FollowChat("lobby"))
    assert lines(again) == lines(ada)
    post(rig, again, "three")
    assert shown(again)[-1] == "Di: three"


def test_a_batch_is_bounded_and_so_is_the_pace(rig, monkeypatch):
    monkeypatch.setattr(channel_feed, "SENDS_PER_BATCH", 3)
    crowd = followers(rig, "A1 B2 C3 D4 E5 F6 G7 H8 J9 K10 L11 M12")
    said = [visitor.do(Post("lobby", "hi")) for visitor in crowd[:6]]
    assert said == [""] * 5 + ["channel_lines_per_second"]
    rig.advance(channel_feed.BATCH_SECONDS)
    assert [len(shown(visitor)) for visitor in crowd[5:]] == [5, 5, 5, 0, 0, 0, 0]
    rig.advance(1)
    assert {len(shown(visitor)) for visitor in crowd} == {5}
    assert len(crowd[-1].all(ChatLines)) == 2


def test_a_block_holds_both_ways_but_hides_nobody_from_staff(rig):
    ada, bo, mod = followers(rig, "Ada Bo Mo")
    promote(rig, mod)
    post(rig, bo, "before")
    ada.do(Block("Bo"), Block("Mo"))
    post(rig, ada, "mine")
    post(rig, bo, "after")
    assert (shown(ada), shown(bo)) == (["Ada: mine"], ["Bo: before", "Bo: after"])
    assert len(shown(mod)) == 3
    again = rig.restarted().log_in(bo)
    again.do(FollowChat("lobby"))
    assert shown(again) == shown(bo)


def test_a_deleted_name_goes_from_the_chat(rig):
    ada, bo = followers(rig, "Ada Bo")
    post(rig, bo, "bye")
    bo.do(DeleteAccount())
    rig.advance(1)
    assert shown(ada) == ["(deleted): bye"]


def test_deleting_an_account_does_not_get_its_lines_past_a_block(rig):
    ada, bo, pest = followers(rig, "Ada Bo Pest")
    ada.do(Block("Pest")), bo.do(Block("Pest"))
    bo.cut()
    post(rig, pest, "abuse")
    rig.advance(31)
    pest.do(DeleteAccount())
    rig.advance(1)
    (bo := rig.log_in(bo)).do(FollowChat("lobby"))
    (later := rig.restarted().log_in(ada)).do(FollowChat("lobby"))
    assert shown(ada) == shown(bo) == shown(later) == []


def test_a_page_that_was_away_hears_of_a_removed_line_when_it_is_back(rig):
    ada, pest = rig.guests("Ada Pest", rig.open())
    cy = rig.guest("Cy")
    pest.do(Say("abuse"))
    ada.cut()
    rig.command("remove_lines", name="Pest")
    unsaid = [Unsaid([ada.last(Said).line])]
    assert (rig.resume(ada).all(Unsaid), rig.resume(cy).all(Unsaid)) == (unsaid, [])
    assert rig.restarted().log_in(ada).all(Unsaid) == unsaid


def test_the_record_is_bounded_in_number_and_age(tmp_path, monkeypatch):
    rig = Rig(tmp_path, "limits.stored_chat_lines = 2")
    (ada,) = followers(rig, "Ada")
    for text in "abc":
        post(rig, ada, text)
    rig.advance(60)
    ada.do(FollowChat("lobby"))
    stored = "SELECT text FROM chat_lines"
    assert shown(ada) == ["Ada: b", "Ada: c"]
    assert rig.database.connection.execute(stored).fetchall() == [("b",), ("c",)]
    monkeypatch.setattr("tests.rig.WALL", WALL + 25 * 3600)
    rig = rig.restarted()
    assert rig.command("chat") == rig.database.connection.execute(stored).fetchall() == []


def test_removed_lines_go_from_every_page_and_their_author_is_told(rig):
    ada, pest, mod = followers(rig, "Ada Pest Mo")
    actor, room = promote(rig, mod), rig.open()
    for visitor, text in ((ada, "hello"), (pest, "one"), (pest, "two"), (mod, "hush")):
        post(rig, visitor, text)
    _, one, _, hush = lines(ada)
    assert rig.command("remove_line", actor, line=one, reason="Rude.") == 1
    assert pest.last(Notice).detail == "A moderator has removed a line of your chat. Rude."
    with pytest.raises(Refusal, match="equal or a higher"):
        rig.command("remove_line", actor, line=hush)
    pest.do(Seek("fencing"))
    ada.do(Enlist(pest.last(Situation).key))
    watcher = rig.guest("Cy", room)
    pest.do(Tell("", "to the team"), Join(room.charter.id), Say("to the room"))
    assert rig.command("remove_lines", actor, name="pest") == 3
    rig.advance(1)
    assert shown(ada) == ["Ada: hello", "Mo: hush"]
    assert ada.all(Unsaid) == [Unsaid([ada.last(Told).line])]
    assert watcher.all(Unsaid) == [Unsaid([watcher.last(Said).line])]
    assert [line["text"] for line in rig.restarted().command("chat")] == ["hello", "hush"]


def test_a_raid_is_met_until_its_time_is_up(rig, monkeypatch):
    old, mod = followers(rig, "Old Mo")
    monkeypatch.setattr("tests.rig.WALL", WALL + 3 * 3600)
    (new,) = followers(rig, "Newt")
    new.do(SetPassword("", PASSWORD))
    modes = ["slow", "no-new-chat", "no-new-guests"]
    rig.command("raid", promote(rig, mod), modes=modes, seconds=600, reason="Back soon.")
    rig = rig.restarted()
    old, mod, new = map(rig.log_in, (old, mod, new))
    for visitor in (old, mod, new):
        visitor.do(FollowChat("lobby"))
    assert new.do(Post("lobby", "hi"), Tell("Old", "hi")) == "no_new_chat no_new_chat"
    assert [post(rig, who, "hi") for who in (old, old, mod, mod)] == ["", "slow_mode", "", ""]
    rig.advance(30)
    assert post(rig, old, "again") == ""
    stranger = rig.connect()
    assert stranger.do(Hello(name="Zed")) == "no_new_guests"
    for refusal in (stranger.last(Goodbye), new.last(Refused), old.last(Refused)):
        assert refusal.detail.endswith("until 2027-01-15 11:10 UTC, in 10 min. Back soon.")
    assert len(rig.command("raid", modes=["no-new-guests"], on=False)) == 2
    rig.guest("Zed")
    monkeypatch.setattr("tests.rig.WALL", WALL + 4 * 3600)
    assert (post(rig, new, "hi"), post(rig, new, "hi"), rig.command("raid_modes")) == ("", "", [])


def test_listed_words_are_refused_wherever_they_would_be_read(tmp_path):
    (words := tmp_path / "words.txt").write_text("twit*\n")
    rig = Rig(tmp_path, 'words = "words.txt"')
    ada, _ = followers(rig, "Ada Bo")
    assert ada.do(Build("plaza", "Twits", Entry.EVERYONE, [])) == "bad_word"
    ada.do(Build("plaza", "Yard", Entry.EVERYONE, []), Seek("fencing"))
    rude = Say("twit"), Post("lobby", "TWIT"), Tell("", "twít"), Tell("Bo", "tw1t")
    assert ada.do(*rude, Arrange("Twit", Entry.LINK)).split() == ["bad_word"] * 5
    words.write_text("slob\n")
    rig.settings.adopt(load_settings(tmp_path / "gamed.toml", {}, rig.core.games))
    rig.advance(5)
    assert ada.do(Say("twit"), Say("slob")) == "bad_word"
    assert ada.last(Said).text == "twit"
