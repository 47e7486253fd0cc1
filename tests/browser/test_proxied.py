"""Pages behind a real nginx: gamed's own under a path, and another site's that uses its API."""

import re
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

from protocols.messages import Entered, Open
from tests.browser.lobby import Player
from tests.browser.test_match import SHORT, log_in, strip, watch_replay
from tests.browser.test_shell import button, enter, expect_working_chat, heading, roster, toasts
from tests.service import nginx
from tests.service.conftest import program
from tests.service.outside import Caller, free_port

__all__ = ["program"]

UPLOAD = """async ([url, token]) => {
  const headers = { Authorization: `Bearer ${token}`, "Content-Type": "application/octet-stream" };
  const response = await fetch(url, { method: "POST", headers, body: "no puzzle" });
  return [response.status, (await response.json()).reason];
}"""


@pytest.fixture
def daemon(start_daemon, program, tmp_path):
    """Its `http` is the path. The rest of the site is 404, which `visit` takes for a fault."""
    origin = f"http://127.0.0.1:{(port := free_port())}"
    settings = f'access.allowed_origins = ["{origin}"]\ngames.plaza.standing_bots = false'
    real = start_daemon(nginx.TRUSTED + settings)
    path = nginx.example("nginx-path.conf", {"http://127.0.0.1:8080": real.http})
    home = "location = /home { default_type text/html; return 200 Home; }"
    site = f"server {{ listen 127.0.0.1:{port}; root {tmp_path}/none; {home} {path} }}"
    with nginx.running(program, tmp_path, site, port):
        yield SimpleNamespace(http=f"{origin}/play", origin=origin, real=real, remote=real.remote)


def test_a_room_is_entered_reloaded_and_shared_under_the_path(daemon, visit):
    ada = visit("")
    ada.context.grant_permissions(["clipboard-read", "clipboard-write"])
    ada.get_by_label("Your name").fill("Ada")
    button(ada, "Play in Stadium").click()
    expect(ada).to_have_url(f"{daemon.http}/room/1")
    expect(roster(ada)).to_have_text(["Adayou"])
    ada.reload()
    expect(ada.get_by_role("main").locator("canvas")).to_be_visible()
    expect_working_chat(ada, "still here")

    button(ada, "Copy invite link").click()
    expect(toasts(ada)).to_contain_text("Invite link copied")
    assert ada.evaluate("navigator.clipboard.readText()") == f"{daemon.http}/room/1"
    enter(visit("/room/1"), "Bea")
    expect(roster(ada)).to_have_text(["Adayou", "Bea"])
    button(ada, "Back to the lobby").click()
    expect(ada).to_have_url(f"{daemon.http}/")
    assert ada.evaluate("document.querySelector('[rel=icon]').href").startswith(daemon.http)
    assert {c["path"] for c in ada.context.cookies() if c["name"] == "gamed_device"} == {"/play"}
    assert ada.evaluate("localStorage['gamed.key']") is None  # That is a server at the root's.
    with ada.expect_response(f"{daemon.http}/browser/keep"):
        ada.reload()
    spares = [cookie for cookie in ada.context.cookies() if "gamed_key" in cookie["name"]]
    assert [cookie["path"] for cookie in spares] == ["/play/browser"]


def test_a_match_and_its_replay_stay_under_the_path(daemon, visit):
    ada = log_in(visit, "Ada", Open("fencing", SHORT, bots=2))
    expect(strip(ada)).to_be_visible()
    replay = watch_replay(ada)
    expect(replay).to_have_url(f"{daemon.http}/replay/1")
    expect(replay.get_by_role("slider", name="Position")).to_be_visible()
    button(replay, "To the lobby").click()
    expect(replay).to_have_url(f"{daemon.http}/")


def test_a_team_link_stays_under_the_path(daemon, visit):
    ada = Player(visit(), "Ada").arrive("Team up for Endgame")
    link = ada.page.get_by_label("Link to your team")
    expect(link).to_have_value(re.compile(f"^{daemon.http}/team/"))
    bea = Player(visit(link.input_value().removeprefix(daemon.http)), "Bea").arrive("Join")
    ada.has_team(ada, bea)
    expect(bea.page).to_have_url(f"{daemon.http}/")


@pytest.mark.parametrize("path", ["/nothing", "/room/7/and//more/"])
def test_the_missing_page_is_styled_and_leads_back(daemon, new_page, path):
    page = new_page(daemon.http + path)
    expect(heading(page)).to_have_text("No such page")
    expect(heading(page)).to_have_css("font-family", re.compile("Nunito"))
    page.get_by_role("link", name="To the lobby").click()
    expect(page).to_have_url(f"{daemon.http}/")


def test_an_allowed_origins_page_can_upload_and_read_why_it_may_not(daemon, new_page):
    ada = Caller(daemon.real.tcp).greeted("Ada")
    ada.send(Open("fencing", []))
    url = f"{daemon.real.http}/api/rooms/{ada.expect(Entered).room}/file?name=a.puz"
    page = new_page(f"{daemon.origin}/home")
    assert page.evaluate(UPLOAD, [url, ada.welcome.token]) == [400, "not_a_puzzle"]
    assert page.evaluate(UPLOAD, [url, "99.x"]) == [401, "expired"]
