"""What a player sees of a warning, a mute and a ban, and that their browser is known again."""

import re

from playwright.sync_api import expect

from tests.browser.test_shell import button, enter, expect_working_chat, say, submit_name, toasts


def start_afresh(page):
    """As someone who has lost every key, but not the browser."""
    page.evaluate("localStorage.clear(), sessionStorage.clear()")
    page.context.clear_cookies(name=re.compile("^(?!gamed_device$)"))
    page.reload()


def test_a_pest_is_warned_muted_and_banned_under_one_name_after_another(daemon, visit):
    page, ask = enter(visit("/room/1", phone=True), "Pest"), daemon.remote.ask
    warning, chat = (
        page.get_by_role("region", name="Warning"),
        page.get_by_label("Chat", exact=True),
    )
    (cookie,) = (one for one in page.context.cookies() if one["name"] == "gamed_device")
    assert (cookie["httpOnly"], cookie["path"], cookie["secure"]) == (True, "/", False)

    ask("warn", name="Pest", reason="Stop <b>shouting</b>.")
    expect(warning).to_contain_text("A moderator has warned you: Stop <b>shouting</b>.")
    page.reload()
    expect(button(warning, "I understand")).to_be_enabled()
    button(warning, "I understand").click()
    button(page, "Players and messages").click()
    expect_working_chat(page, "sorry")
    assert (warning.count(), ask("sanctions", name="Pest")["warnings"]) == (0, [])

    ask("mute", name="Pest", seconds=600, reason="You went on.")
    expect(chat).to_have_attribute("placeholder", re.compile("^Muted until"))
    button(page, "Dismiss").click()
    say(page, "MORE")
    expect(toasts(page)).to_contain_text("You went on.")
    expect(chat).to_have_value("MORE")

    start_afresh(page)
    enter(page, "Angel")
    expect(toasts(page)).to_contain_text("Guests of this browser are muted until")
    ask("unmute", name="Angel")
    expect(chat).to_have_attribute("placeholder", "Say something")
    button(page, "Players and messages").click()
    expect_working_chat(page, "I am back")

    ask("ban", target="Pest", reason="Enough.")
    told = page.get_by_text("Guests of this browser are banned from this server. Enough.")
    expect(told).to_be_visible()
    start_afresh(page)
    submit_name(page, "Saint")
    expect(told).to_be_visible()
    enter(visit("/room/1"), "Saint")
