"""The shell and the lobby, in a real browser against a real daemon."""

import gzip
import re

import pytest
from playwright.sync_api import expect

from protocols.messages import Achieved, Hello
from protocols.vocabulary import Packet, type_of

FIRST_LOAD_BYTES = 150_000


@pytest.fixture
def room(daemon):
    """The listing of a standing room, with the `path` of its link."""
    listing = daemon.remote.ask("rooms")[0]
    return {**listing, "path": f"/room/{listing['id']}"}


class Wire:
    """Stands between a page and the daemon, to change or add to what the line carries."""

    def __init__(self, rewrite=lambda payload: payload):
        self.hellos = 0
        self._rewrite = rewrite

    def attach(self, page):
        page.route_web_socket("**/ws", self._connect)

    def tell(self, event):
        self._browser.send(Packet(event).payload)

    def _connect(self, browser):
        self._browser, server = browser, browser.connect_to_server()

        def forward(payload):
            self.hellos += type_of(payload) == Hello.type
            server.send(self._rewrite(payload))

        browser.on_message(forward)


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def heading(page):
    return page.get_by_role("heading", level=1)


def roster(page):
    return page.get_by_role("list", name="Players").get_by_role("listitem")


def toasts(page):
    return page.locator(".shell-toasts")


def banner(page):
    return page.get_by_text("Reconnecting")


def submit_name(page, name):
    page.get_by_label("Your name").fill(name)
    page.get_by_label("Your name").press("Enter")


def enter(page, name):
    submit_name(page, name)
    expect(page.get_by_label("Chat", exact=True)).to_be_visible()
    return page


def say(page, text):
    page.get_by_label("Chat", exact=True).fill(text)
    page.keyboard.press("Enter")


def expect_working_chat(page, text):
    say(page, text)
    expect(page.get_by_role("log")).to_contain_text(text)


def test_a_newcomer_plays_in_one_click_and_is_known_on_return(daemon, visit, room):
    page = visit()
    expect(page.get_by_label("Your name")).not_to_be_empty()
    suggested = page.get_by_label("Your name").input_value()
    button(page, f"Play in {room['name']}").click()
    expect(roster(page)).to_have_text([f"{suggested}you"])
    expect(page.get_by_role("main").locator("canvas")).to_be_visible()
    expect(page).to_have_url(daemon.http + room["path"])

    button(page, "Back to the lobby").click()
    button(page, "Mute").click()
    later = page.context.new_page()
    page.close()
    later.goto(daemon.http)
    expect(button(later, f"Your profile: {suggested}")).to_be_visible()
    expect(button(later, "Mute")).to_have_attribute("aria-pressed", "true")


def test_the_first_load_is_small(visit, room):
    responses = []
    page = visit(prepare=lambda page: page.on("response", lambda got: responses.append(got)))
    expect(button(page, f"Play in {room['name']}")).to_be_visible()
    page.wait_for_load_state("networkidle")
    assert sum(len(gzip.compress(response.body())) for response in responses) < FIRST_LOAD_BYTES


def test_a_slow_link_shows_that_it_is_loading(daemon, new_page):
    page, held = new_page("about:blank"), []
    page.route("**/static/index.js", lambda route: held.append(route))
    page.goto(daemon.http, wait_until="commit")
    expect(page.get_by_alt_text("Loading")).to_be_visible()
    held[0].continue_()
    expect(button(page, "Play in Stadium")).to_be_visible()
    expect(page.get_by_alt_text("Loading")).to_have_count(0)


def test_bots_wait_for_a_slow_game_and_the_player_may_choose_again(daemon, visit, room):
    page, held = visit(), []
    page.route("**/games/fencing/index.js", lambda route: held.append(route))
    with page.expect_request("**/games/fencing/index.js"):
        button(page, "Play bots in Fencing").click()
    expect(button(page, "Play bots in Fencing")).to_have_text("Loading…")

    button(page, f"Play in {room['name']}").click()
    expect(heading(page)).to_have_text(room["name"])
    held[0].continue_()
    page.evaluate("import('/games/fencing/index.js').then(() => {})")
    expect_working_chat(page, "Still here")
    assert "fencing" not in {listing["game"] for listing in daemon.remote.ask("rooms")}


def test_a_mistyped_link_leads_back_to_the_lobby(daemon, new_page):
    page = new_page("about:blank")
    assert page.goto(f"{daemon.http}/rom/1").status == 404
    expect(heading(page)).to_have_text("No such page")
    page.get_by_role("link", name="To the lobby").click()
    expect(button(page, "Play in Stadium")).to_be_visible()


def test_an_idle_lobby_comes_to_rest(visit):
    page = visit()
    expect(button(page, "Play in Stadium")).to_be_visible()
    page.wait_for_function("() => document.getAnimations().length === 0")


def test_play_now_works_before_the_rooms_are_listed(visit):
    held = []
    page = visit(prepare=lambda page: page.route("**/api/games", lambda route: held.append(route)))
    enter(page, "Ada")


def test_a_double_click_says_hello_once(visit, room):
    wire = Wire()
    page = visit(room["path"], prepare=wire.attach)
    # The second click comes just as the first one's hello leaves.
    button(page, "Play").evaluate(
        """play => {
            const send = WebSocket.prototype.send;
            WebSocket.prototype.send = function (hello) {
                WebSocket.prototype.send = send;
                this.send(hello);
                play.click();
            };
            play.click();
        }"""
    )
    expect(roster(page)).to_have_count(1)
    assert wire.hellos == 1


def test_a_refused_name_is_explained_and_can_be_mended(visit, room):
    enter(visit(room["path"]), "Ada").close()
    page = visit(room["path"])
    for name, problem in [
        ("!!!", "needs a letter or a digit"),
        ("x" * 25, "at most 24 characters"),
        ("ADA", "already called ADA"),
    ]:
        submit_name(page, name)
        expect(page.get_by_label("Your name")).to_have_accessible_description(re.compile(problem))
        expect(page.get_by_label("Your name")).to_be_focused()
    enter(page, "Grace")
    expect(roster(page)).to_have_text(["Graceyou", "Adaaway"])


def test_an_unknown_key_asks_for_a_name_again(visit):
    page = visit()
    page.evaluate("localStorage.setItem('gamed.key', 'from another server')")
    page.reload()
    expect(toasts(page)).to_contain_text("no longer knows you")
    enter(page, "Ada")


def test_another_protocol_version_reloads_once_and_then_says_so(visit):
    wire = Wire()
    page = visit(prepare=wire.attach)
    enter(page, "Ada")
    upgraded = Wire(lambda hello: hello[:2] + b"\xff\xff" + hello[4:])
    upgraded.attach(page)
    loads = []
    page.on("request", lambda request: loads.append(request.is_navigation_request()))
    page.reload(wait_until="commit")
    expect(page.get_by_text("This server speaks protocol")).to_be_visible()
    assert sum(loads) == 2


@pytest.mark.parametrize("stores", [True, False])
def test_a_new_client_is_loaded_once_on_reconnecting_if_that_keeps_the_seat(
    daemon, visit, room, stores
):
    """The page stays old, as if a cache held it."""
    refuse = "Storage.prototype.setItem = () => { throw new Error('full'); }"
    page = visit(room["path"], prepare=lambda page: stores or page.add_init_script(refuse))
    with page.expect_response("**/api/client"):
        enter(page, "Ada")
    expect_working_chat(page, "before")
    seats, loads = daemon.remote.ask("players"), []
    page.on("domcontentloaded", loads.append)
    page.route("**/api/client", lambda route: route.fulfill(json={"version": "newer"}))
    with page.expect_event("domcontentloaded") if stores else page.expect_response("**/api/client"):
        page.evaluate("dispatchEvent(new Event('online'))")
    expect(roster(page)).to_have_text(["Adayou"])
    expect_working_chat(page, "after")
    assert (len(loads), daemon.remote.ask("players")) == (stores, seats)


def test_a_watcher_can_take_a_seat_and_history_follows(daemon, visit, room):
    page = visit()
    button(page, f"Watch {room['name']}").click()
    expect(page.get_by_text("1 watching")).to_be_visible()
    expect(page).to_have_url(f"{daemon.http}{room['path']}?watch")
    button(page, "Take a seat").click()
    expect(roster(page)).to_have_count(1)

    page.go_back()
    row = page.get_by_role("listitem").filter(has_text=room["name"]).last
    expect(row).to_contain_text("Be the first")
    page.go_forward()
    expect(roster(page)).to_have_count(1)
    page.reload()
    expect(roster(page)).to_have_count(1)
    expect(page).to_have_url(daemon.http + room["path"])


def test_a_private_room_is_opened_from_the_schema_and_entered_by_its_link(daemon, visit):
    host = visit()
    host.context.grant_permissions(["clipboard-read", "clipboard-write"])
    host.get_by_label("Your name").fill("Ada")
    host.get_by_role("button", name="Open a room").click()
    host.get_by_role("radio", name="Plaza").check()
    host.get_by_label("Layout").select_option("tag")
    host.get_by_role("checkbox", name="Private").check()
    host.get_by_label("Bots", exact=True).fill("255")
    button(host, "Open and play").click()
    expect(host.get_by_role("dialog").get_by_role("alert")).to_contain_text("at most")
    host.get_by_label("Bots", exact=True).fill("3")
    button(host, "Open and play").click()
    expect(heading(host)).to_have_text("Tag Park")
    expect(roster(host)).to_have_text(["Adayou", re.compile("bot$"), re.compile("bot$")])

    button(host, "Copy invite link").click()
    expect(toasts(host)).to_contain_text("Invite link copied")
    path = host.evaluate("navigator.clipboard.readText()").removeprefix(daemon.http)
    host.close()
    guest = visit(path.partition("?")[0])
    expect(heading(guest)).to_have_text("That room is not open")
    guest.goto(daemon.http + path)
    enter(guest, "Grace")
    expect(roster(guest)).to_have_text(["Graceyou", "Adaaway", re.compile("bot$")])


def test_a_closed_or_unknown_room_says_so(daemon, visit):
    opened = daemon.remote.ask("open", game="plaza", options={}, bots=0)
    page = visit("/room/999999")
    expect(heading(page)).to_have_text("That room is not open")
    button(page, "See all rooms").click()
    card = page.get_by_role("listitem").filter(has_text=f"#{opened}")
    card.get_by_role("button", name="Play in").click()
    expect(roster(page)).to_have_count(1)

    daemon.remote.ask("close", room=opened)
    expect(toasts(page)).to_contain_text("An operator closed the room.")
    expect(page).to_have_url(f"{daemon.http}/")
    page.goto(f"{daemon.http}/room/{opened}")
    expect(toasts(page)).to_contain_text("That room has closed")
    expect(page).to_have_url(f"{daemon.http}/")


def test_names_and_chat_stay_text(visit, room):
    name, line = "<b>A/d?a</b>", "<img src=x onerror=alert(1)> &amp;"
    page = enter(visit(room["path"]), name)
    say(page, line)
    expect(page.get_by_role("log")).to_have_text(f"{name} {line}")
    roster(page).get_by_role("button").click()
    expect(page.get_by_role("dialog", name=name)).to_contain_text("Level 0")
    expect(page.locator("b:text('A/d?a'), img[src=x]")).to_have_count(0)


def test_a_room_tells_of_refusals_achievements_and_links_that_it_cannot_copy(daemon, visit, room):
    wire = Wire()
    page = enter(visit(room["path"], prepare=wire.attach), "Ada")
    say(page, "ring \a")
    expect(toasts(page)).to_contain_text("Chat cannot hold control characters.")
    expect(page.get_by_label("Chat", exact=True)).to_have_value("ring \a")

    wire.tell(Achieved("plaza", "goals", "Striker", 4, 5, 1, promoted=False))
    expect(toasts(page)).to_contain_text("Striker4 / 5")
    wire.tell(Achieved("plaza", "goals", "Striker", 5, 20, 2, promoted=True))
    expect(toasts(page)).to_contain_text("Achievement: level 2Striker")

    page.evaluate("delete Navigator.prototype.clipboard")
    button(page, "Copy invite link").click()
    expect(page.get_by_label("Link to this room")).to_have_value(daemon.http + room["path"])


def test_the_keyboard_alone_is_enough(visit, room):
    def press(control):
        expect(control).to_be_visible()
        for _ in range(30):
            page.keyboard.press("Tab")
            if control.evaluate("control => control === document.activeElement"):
                return page.keyboard.press("Enter")
        return pytest.fail(f"Tab never reaches {control}")

    page = visit()
    press(button(page, f"Play in {room['name']}"))
    expect(roster(page)).to_have_count(1)
    page.keyboard.press("Enter")
    expect(page.get_by_label("Chat", exact=True)).to_be_focused()
    page.keyboard.type("hi")
    page.keyboard.press("Enter")
    expect(page.get_by_role("log")).to_contain_text("hi")

    profile = page.get_by_role("button", name="Your profile")
    press(profile)
    expect(page.get_by_role("dialog")).to_contain_text("Striker")
    page.keyboard.press("Escape")
    expect(profile).to_be_focused()


def test_a_phone_keeps_the_roster_and_other_peoples_lines_in_a_drawer(visit, room):
    phone = visit(phone=True)
    expect(button(phone, f"Play in {room['name']}")).to_be_visible()
    assert phone.evaluate("document.documentElement.scrollWidth") == phone.viewport_size["width"]
    enter(phone, "W" * 24)
    say(phone, "mine")
    expect(phone.get_by_role("log", include_hidden=True)).to_contain_text("mine")
    say(enter(visit(room["path"]), "Grace"), "hers")
    expect(phone.get_by_role("log", include_hidden=True)).to_contain_text("hers")

    drawer = button(phone, "Players and messages")
    expect(drawer).to_have_text("1")
    expect(phone.get_by_role("log")).to_be_hidden()
    drawer.tap()
    expect(phone.get_by_role("log")).to_be_visible()
    expect(roster(phone)).to_have_count(2)
    expect(drawer).to_have_text("")


def test_two_people_play_from_two_tabs(daemon, visit, room):
    first = enter(visit(room["path"]), "Ada")
    second = first.context.new_page()
    second.goto(daemon.http + room["path"])
    expect(heading(first)).to_have_text("You are playing somewhere else")
    button(first, "Play here").click()
    button(second, "Play as someone else in this tab").click()
    enter(second, "Grace")
    expect(roster(first)).to_have_text(["Adayou", "Grace"])
    second.reload()
    expect(roster(second)).to_have_text(["Graceyou", "Ada"])
    expect_working_chat(first, "still here")


def test_a_lost_connection_and_a_restart_both_end_back_in_the_room(daemon, visit, room):
    page = enter(visit(room["path"]), "Ada")
    expect_working_chat(page, "before")
    page.context.set_offline(True)
    expect(banner(page)).to_be_visible()
    page.context.set_offline(False)
    expect(banner(page)).to_be_hidden()
    expect_working_chat(page, "after")
    expect(page.get_by_role("log")).to_contain_text("before")
    expect(roster(page)).to_have_text(["Adayou"])

    expect(page.get_by_role("main").locator("canvas")).to_be_visible()
    daemon.stop()
    expect(page.get_by_text("The server is stopping. Your place is saved.")).to_be_visible()
    daemon.start()
    expect(banner(page)).to_be_hidden(timeout=30_000)
    expect_working_chat(page, "back")
    expect(roster(page)).to_have_text(["Adayou"])
