"""An operator's own site, on which a player downloads their data and is then erased."""

import json

from playwright.sync_api import expect

from tests.browser.lobby import Player
from tests.browser.test_shell import button

LOGO = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 80 40">
<rect width="80" height="40" rx="9" fill="teal"/><script>document.title = "ran"</script></svg>"""
SITE = """
[site]
name = "Friday <Games> of the North Club"
logo = "%s"
welcome = "Every Friday from eight."
rules = ["Be <b>kind</b>.", "One account each, and no more than one."]
contact = "mods@example.org"
games = ["fencing"]
"""


def test_a_site_of_its_own_and_a_players_data(start_daemon, new_page, tmp_path):
    (logo := tmp_path / "logo.svg").write_text(LOGO)
    daemon = start_daemon(SITE % logo)
    ada = Player(new_page(daemon.http, phone=True), "Ada")
    page = ada.page
    expect(page).to_have_title("Friday <Games> of the North Club")
    expect(page.get_by_text("Every Friday from eight.")).to_be_visible()
    expect(page.get_by_role("region", name="Games").get_by_role("listitem")).to_have_count(1)
    ada.arrive()
    assert ada.fits_the_screen()
    ada.click("Site rules")
    expect(ada.dialog).to_contain_text("Be <b>kind</b>.")
    expect(ada.dialog.get_by_role("link")).to_have_attribute("href", "mailto:mods@example.org")
    page.keyboard.press("Escape")

    ada.open_account()
    with page.expect_download() as download:
        ada.click("Download my data")
    assert json.loads(download.value.path().read_text())["account"][0]["name"] == "Ada"

    bo = Player(new_page(f"{daemon.http}/logo"), "Bo")
    assert bo.page.title() != "ran"
    bo.page.goto(daemon.http)
    bo.arrive()
    expect(bo.look_at(ada)).to_contain_text("Latest matches")
    daemon.remote.ask("erase", name="Ada")
    expect(bo.dialog).to_contain_text("No such player")
    expect(bo.page.get_by_text("Ada", exact=True)).to_have_count(0)
    expect(button(page, "Your profile: Ada")).to_be_hidden()
