import pytest

from protocols.accounts import Rename
from protocols.building import Arrange, Build, Entry
from protocols.chat import Offence, OpenReports, Reported, ReportLine, ReportPlayer, ReportRoom
from protocols.friends import Untold
from protocols.lobby import Notice, Tell, Told
from protocols.messages import DeleteAccount, Entered, Said, Say
from protocols.refusal import Refusal
from storage import reports
from tests.gamed.social.test_channels import followers, lines, post, promote
from tests.rig import WALL, Rig


def of_player(name, note=""):
    return ReportPlayer(name, Offence.ABUSE, note)


def of_line(line, private=False):
    return ReportLine(line, private, Offence.SPAM, "")


def evidence(rig, report=1, complaint=-1):
    quotes = rig.command("report", report=report)["complaints"][complaint]["evidence"]
    return [f"{'>' * each['reported']}{each['name']}: {each['text']}" for each in quotes]


def test_reports_are_merged_seen_by_staff_and_answered(rig, log):
    ada, bo, pest, mod = followers(rig, "Ada Bo Pest Mo")
    actor = promote(rig, mod)
    for visitor, text in ((ada, "hello"), (pest, "spam"), (bo, "stop")):
        post(rig, visitor, text)
    _, spam, _ = lines(ada)
    assert ada.do(of_line(spam), of_line(spam), of_player("ada")) == "reported no_player"
    assert (bo.do(of_player("pest")), len(ada.all(Reported))) == ("", 1)
    (listed,) = rig.command("reports", actor)
    assert (listed["name"], listed["reporters"]) == ("Pest", 2)
    assert listed["offences"] == ["abuse", "spam"]
    assert evidence(rig, complaint=0) == ["Ada: hello", ">Pest: spam", "Bo: stop"]
    assert (mod.last(OpenReports).count, ada.all(OpenReports)) == (1, [])
    assert rig.core.admin.status.report({}, 1)["open_reports"] == 1
    assert any("Report 1 is open" in line for line in log)
    bo.cut()
    assert rig.command("resolve", actor, name="Pest") == [1]
    assert "acted on it" in ada.last(Notice).detail
    assert (mod.last(OpenReports).count, rig.command("reports")) == (0, [])
    with pytest.raises(Refusal, match="no open report 1"):
        rig.command("resolve", report=1)
    rig = rig.restarted()
    bo = rig.log_in(bo)
    assert "acted on it" in bo.last(Notice).detail
    bo.do(of_player("Pest"))
    assert [each["outcome"] for each in rig.command("reports", name="Pest")] == [None, "acted"]


def test_evidence_has_only_what_reached_the_reporter(rig):
    room = rig.open()
    pest, blu, red = rig.guests("Pest Blu Red", room)
    pest.do(Say("early"))
    late = rig.guest("Late", room, spectate=True)
    pest.do(Say("to my team", team=True), Say("to all"))
    early, secret, public = (said.line for said in red.all(Said))
    assert late.do(of_line(early), of_line(secret), of_line(public)) == "no_line no_line"
    assert evidence(rig) == [">Pest: to all"]
    red.do(Tell("Pest", "go away"))
    pest.do(Tell("Red", "never"))
    message = red.last(Told).line
    assert blu.do(of_line(message, private=True), of_player("Pest")) == "no_line"
    assert evidence(rig) == ["Pest: early", "Pest: to all"]
    with pytest.raises(Refusal, match="no longer has"):
        rig.command("remove_line", line=message, private=True)
    red.do(of_line(message, private=True))
    assert rig.command("remove_line", line=message, private=True) == 1
    assert red.last(Untold).line == message
    assert evidence(rig) == ["Red: go away", ">Pest: never"]


def test_a_report_outlives_the_account_without_its_name(rig):
    ada, pest = followers(rig, "Ada Pest")
    post(rig, pest, "spam")
    pest.do(Build("plaza", "Pest's pit", Entry.LINK, []))
    entered = pest.last(Entered)
    guess, known = (ReportRoom(entered.room, key, Offence.NAME, "") for key in ("", entered.key))
    assert ada.do(of_player("Pest", "Pest is rude"), guess, known) == "no_room"
    pest.do(Arrange("Garden", Entry.LINK))
    assert [each["room_name"] for each in rig.command("reports")] == ["Pest's pit", None]
    pest.do(DeleteAccount())
    assert evidence(rig) == ["(deleted) #2: spam"]
    assert "Pest" not in str([rig.command("report", report=number) for number in (1, 2)])
    assert ada.do(of_line(*lines(ada))) == ""


def test_nobody_sees_or_closes_a_report_about_an_equal_or_higher_role(rig):
    ada, mod, peer, boss = rig.guests("Ada Mo Peer Boss")
    actor, _, admin = promote(rig, mod), promote(rig, peer), promote(rig, boss, "admin")
    ada.do(of_player("Mo"), of_player("Peer"), of_player("Boss"))
    assert rig.command("reports", actor) == rig.command("reports", actor, name="Mo") == []
    assert not any(event.count for event in mod.all(OpenReports))
    assert [each["name"] for each in rig.command("reports", admin)] == ["Peer", "Mo"]
    for command in ("report", "resolve"):
        for number in (1, 2, 3):
            with pytest.raises(Refusal, match="There is no"):
                rig.command(command, actor, report=number)
    assert rig.command("resolve", report=3, outcome="dismissed") == [3]
    assert "no need to act" in ada.last(Notice).detail


def test_reports_are_limited_and_pruned(tmp_path, monkeypatch):
    limits = "[limits]\nreports_per_hour = 2\naddress_reports_per_hour = 3\nopen_reports = 3"
    rig = Rig(tmp_path, limits)
    ada, bo, *_ = rig.guests("Ada Bo Cy Di")
    assert ada.do(*map(of_player, ("Bo", "Cy", "Di"))) == "reports_per_hour"
    assert bo.do(of_player("Di"), of_player("Cy")) == "address_reports_per_hour"
    far = rig.guest("Far", address="198.51.100.1")
    assert far.do(of_player("Ada"), of_player("Bo")) == "open_reports"
    monkeypatch.setattr("tests.rig.WALL", WALL + 91 * 86_400)
    rig = rig.restarted()
    assert (rig.command("reports"), rig.core.moderation.reports.open_count()) == ([], 0)
    assert rig.database.connection.execute("SELECT * FROM complaints").fetchall() == []


def test_a_page_of_reports_costs_the_same_however_many_there_are(rig):
    db = rig.database.connection

    def steps_after(ids):
        rows = [(n, n, "acted" if (n > 200 and n % 2) or 100 < n <= 200 else None) for n in ids]
        db.executemany("INSERT INTO reports VALUES (?, ?, 0, 0, 0, ?, NULL, '')", rows)
        complaint = "INSERT INTO complaints VALUES (?, 1, '', 0, 'spam', '', '', '[]')"
        db.executemany(complaint, [(n,) for n in ids])
        steps = []
        db.set_progress_handler(lambda: steps.append(1), 10)
        pages = [reports.page(db, 1, closed, None, None) for closed in (False, True)]
        assert [*map(len, pages), len(reports.page(db, 1, False, 7, None))] == [25, 25, 1]
        db.set_progress_handler(None, 0)
        return len(steps)

    assert steps_after(range(1, 300)) * 1.2 > steps_after(range(300, 5000))


@pytest.mark.parametrize("escape", [DeleteAccount(), Rename("Saint")])
def test_a_pest_who_gives_up_the_name_is_reported_and_cleaned_up_after_by_it(rig, escape):
    ada, pest = followers(rig, "Ada Pest")
    post(rig, pest, "spam")
    pest.do(escape)
    assert ada.do(of_player("Pest"), of_player("Nobody")) == "no_player"
    (report,) = rig.command("reports", name="Pest")
    assert rig.command("reports", name=report["name"]) == [report]
    assert rig.command("remove_lines", name="Pest") == 1
    assert rig.command("resolve", name=report["name"]) == [report["id"]]


def test_the_audit_log_does_not_tell_a_moderator_who_reported_them(rig):
    ada, mod, boss = rig.guests("Ada Mo Boss")
    actor, admin = promote(rig, mod), promote(rig, boss, "admin")
    ada.do(of_player("Mo"))
    rig.command("resolve", admin, name="Mo", note="Ada has a point.")
    assert rig.command("audit", actor, action="resolve") == []
    assert len(rig.command("audit", admin, action="resolve")) == 1
