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
    assert "2027-01-15 08:05 UTC" in ctl("raid SLOW no-new-chat --for 5m --pace 1m")
    assert [each["pace_seconds"] for each in json.loads(ctl("raid --json"))] == [60, 0]
    assert ctl("raid --off") == "No measure against a raid is on.\n"
