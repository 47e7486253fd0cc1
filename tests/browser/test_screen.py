"""A tournament's big screen, which nobody logs in to."""

from playwright.sync_api import expect


def test_a_screen_shows_the_sign_up_and_a_match_and_mends_itself_after_a_kill(daemon, visit):
    ask = daemon.remote.ask
    plan = {
        "game": "plaza",
        "format": "swiss",
        "name": "Friday <b>Cup",
        "options": {"seconds": "600"},
    }
    number = ask("create_tournament", plan=plan, bots=4)
    page = visit(f"/tournament/{number}/screen")
    expect(page.get_by_role("heading", name="Friday <b>Cup")).to_be_visible()
    expect(page.get_by_role("img", name="The link for signing up")).to_be_visible()
    expect(page.get_by_role("listitem")).to_have_count(4)

    ask("direct_tournament", tournament=number, act="start")
    expect(page.locator(".room-stage canvas").first).to_be_visible()
    expect(page.get_by_text("Round 1 of 2")).to_be_visible()
    page.get_by_role("region", name="Matches").get_by_role("button").click()
    team = page.get_by_role("button", name="Following").inner_text().removeprefix("Following ")
    expect(page.locator(".screen-versus")).to_contain_text(team)

    daemon.process.kill()
    daemon.process.wait()
    expect(page.get_by_role("alert")).to_contain_text("Reconnecting")
    expect(page.locator(".screen-versus")).to_be_hidden()
    daemon.start()
    expect(page.locator(".screen-versus")).to_contain_text(team)
