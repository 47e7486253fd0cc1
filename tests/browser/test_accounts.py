"""Tabs, keys that outlast wiped storage, renaming and recovery, as the page offers them."""

from playwright.sync_api import expect

from tests.browser.lobby import PASSWORD, Player
from tests.browser.test_shell import button, heading, toasts


def new_tab(daemon, beside, name):
    page = beside.page.context.new_page()
    page.goto(daemon.http)
    return Player(page, name)


def expect_playing(player):
    expect(heading(player.page)).to_have_text(f"Ready to play, {player.name}?")


def expect_login_page(page):
    expect(toasts(page)).to_contain_text("no longer knows you")
    expect(button(page, "Log in")).to_be_visible()


def test_no_guest_is_lost_with_a_tab_or_with_storage_and_none_comes_back_from_deletion(
    daemon, visit
):
    ada = Player(visit(), "Ada")
    with ada.page.expect_response("**/browser/keep"):
        ada.arrive(by="Play in Obstacle Race")
    ada.click("Copy room", "Build it")
    expect(button(ada.page, "Room settings")).to_be_visible()
    ada.click("Back to the lobby")
    ada.click("Remind me in a month")
    ada.page.reload()
    expect(button(ada.page, "Enter My Obstacle Race")).to_be_visible()
    expect(button(ada.page, "Add a password")).to_have_count(0)

    ada.page.evaluate("localStorage.clear(), sessionStorage.clear()")  # As Safari does.
    ada.page.reload()
    expect_playing(ada)

    bea = new_tab(daemon, ada, "Bea")
    expect(heading(ada.page)).to_have_text("You are playing somewhere else")
    ada.click("Play here")
    bea.click("Play as someone else in this tab")
    bea.arrive()
    ada.open_account()
    expect(button(ada.page, "Play as Bea")).to_be_visible()
    bea.page.close()
    ada.click("Play as Bea")
    expect(heading(ada.page)).to_have_text("Ready to play, Bea?")
    ada.click("Your profile: Bea", "Account", "Play as Ada")
    expect_playing(ada)

    second = new_tab(daemon, ada, "Ada")
    second.open_account()
    second.click("Delete account", "Delete for good")
    expect(toasts(second.page)).to_contain_text("has been deleted")
    ada.click("Play here")
    expect_login_page(ada.page)
    expect(button(ada.page, "Play as Bea")).to_be_visible()
    expect(button(ada.page, "Play as Ada")).to_have_count(0)


def test_a_player_is_renamed_forgets_the_password_and_recovers(daemon, visit):
    ada = Player(visit(phone=True), "Ada").arrive()
    ada.open_account()
    ada.click("Change name")
    ada.dialog.get_by_label("New name").fill("Admin")
    ada.click("Rename")
    expect(ada.dialog.get_by_role("alert")).to_contain_text("is reserved")
    ada.dialog.get_by_label("New name").fill("Zoë")
    ada.click("Rename", "Show")
    expect(ada.dialog.get_by_label("New password")).to_have_attribute("type", "text")
    ada.set_password(PASSWORD)
    code = ada.dialog.get_by_label("Recovery code").input_value()
    assert ada.fits_the_screen()

    zoe = new_tab(daemon, ada, "Zoë")
    zoe.open_account()
    with zoe.page.expect_response(lambda got: "/keep" in got.url and not got.request.post_data):
        zoe.click("Log out")
    assert "gamed_key" not in str(zoe.page.context.cookies())
    ada.click("Play here")
    expect_login_page(ada.page)

    zoe.click("Log in", "Forgot your password?")
    zoe.dialog.get_by_label("Recovery code").fill("a guess")
    zoe.set_password("battery staple")
    expect(zoe.dialog.get_by_role("alert")).to_contain_text("recovery code is wrong")
    zoe.dialog.get_by_label("Recovery code").fill(code)
    zoe.page.keyboard.press("Enter")
    expect(button(zoe.page, "I have kept it")).to_be_visible()
    assert zoe.dialog.get_by_label("Recovery code").input_value() not in ("", code)

    daemon.remote.ask("rename", name="Zoë", new="Yan", reason="Be kind.")
    expect(toasts(zoe.page)).to_contain_text("changed your name to Yan. Be kind.")
    zoe.page.keyboard.press("Escape")
    expect(button(zoe.page, "Your profile: Yan")).to_be_visible()
