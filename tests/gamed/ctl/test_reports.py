import json
from functools import partial

import pytest
from click.testing import CliRunner

from gamed.ctl.main import main
from protocols.chat import Offence, ReportLine
from tests.gamed.social.test_channels import followers, lines, post


@pytest.fixture
def ctl(rig, monkeypatch):
    def ask(remote, command, **arguments):
        return json.loads(json.dumps(rig.command(command, **json.loads(json.dumps(arguments)))))

    monkeypatch.setattr("gamed.ctl.remote.Remote.ask", ask)
    invoke = partial(CliRunner().invoke, main, catch_exceptions=False)
    return lambda line: invoke(line).output


def test_a_report_is_read_acted_on_and_closed(rig, ctl):
    ada, pest = followers(rig, "Ada Pest")
    post(rig, pest, "[b]coins")
    (line,) = lines(ada)
    ada.do(ReportLine(line, False, Offence.SPAM, "Adverts"))
    assert "Pest" in ctl("reports")
    assert f"Ada, spam: Adverts\n> {line:>7} [lobby] Pest: [b]coins" in ctl("report 1")
    assert "[b]coins" in ctl("chat")
    assert ctl("remove-line --by pest") == "Lines removed: 1.\n"
    assert "nothing left to remove" in ctl(f"remove-line {line}")
    assert ctl("resolve --about pest --dismiss") == "Closed: 1.\n"
    assert json.loads(ctl("reports --closed --json"))[0]["outcome"] == "dismissed"


def test_a_raid_is_met_and_ended(ctl):
    assert "Name the modes" in ctl("raid --for 5m")
    assert "Name the modes" in ctl("raid --pace 5s")
    assert "2027-01-15 08:05 UTC" in ctl("raid SLOW no-new-chat --for 5m --pace 1m")
    assert [each["pace_seconds"] for each in json.loads(ctl("raid --json"))] == [60, 0]
    assert ctl("raid --off") == "No measure against a raid is on.\n"


def test_every_action_says_what_it_did_in_words_or_as_json(rig, ctl):
    followers(rig, "Ada Pest")
    assert ctl("mute pest --for 1h30m") == "Muted Pest until 2027-01-15 09:30 UTC.\n"
    for line, facts in [
        ("mute pest --for 1w", {"name": "Pest", "until": "2027-01-22 08:00 UTC"}),
        ("unmute Pest", {"name": "Pest"}),
        ("warn Pest --reason No", {"name": "Pest"}),
        ("announce Hello all", {"told": 2}),
        ("rename Pest Lamb", {"name": "Lamb"}),
        ("role Ada player", {"name": "Ada", "role": "player"}),
        ("kick Ada", {"name": "Ada"}),
        ("ban Lamb", {"removed": ["Lamb"]}),
        ("unban Lamb", {"target": "Lamb"}),
        ("erase Lamb", {"name": "Lamb"}),
    ]:
        assert json.loads(ctl(f"{line} --json")) == facts


def test_a_listing_keeps_each_row_whole_and_on_one_line(rig, ctl):
    name, reason = "W" * 24, "They went on and on. " * 9 + "And on."
    followers(rig, name)
    ctl(f"mute {name} --for 1d --reason '{reason}'")
    _, row = ctl("mutes").splitlines()
    assert row == f"{name}  2027-01-16 08:00 UTC  {reason}  0"


def test_a_report_about_a_deleted_player_gives_the_number_to_ban(rig, ctl):
    ada, pest = followers(rig, "Ada Pest")
    post(rig, pest, "coins")
    ada.do(ReportLine(*lines(ada), False, Offence.SPAM, ""))
    ctl("erase Pest")
    assert "(deleted) #2" in ctl("reports")
    assert ctl("ban '#2'").startswith("Banned.")
