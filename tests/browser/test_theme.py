"""The light and dark themes."""

from playwright.sync_api import expect

from tests.browser.lobby import Player
from tests.browser.test_shell import button


def is_in(page, theme):
    expect(page.locator("body")).to_have_css("color-scheme", theme)


def test_the_theme_follows_the_system_until_one_is_chosen_and_some_games_stay_dark(visit):
    page = visit()
    for theme in "light", "dark":
        page.emulate_media(color_scheme=theme)
        is_in(page, theme)
    ada = Player(page, "Ada").arrive()
    ada.click("Light theme")
    page.reload()
    expect(button(page, "Light theme")).to_have_attribute("aria-pressed", "true")
    is_in(page, "light")

    ada.click("Play in Stadium")
    is_in(page, "dark")
    expect(button(page, "Light theme")).to_have_count(0)
    ada.click("Back to the lobby", "Play bots in Fencing")
    expect(page.locator(".fencing-root")).to_have_css("color-scheme", "light")
