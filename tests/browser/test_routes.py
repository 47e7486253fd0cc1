"""The page among the nodes of a cluster, which a script plays in front of one real daemon."""

import re
import time
from functools import partial

from playwright.sync_api import expect

from protocols.messages import Goodbye, Hello, Refused, Say
from protocols.routes import NO_OUTAGE, Outage, Reroute, Rerouted, Rerouting
from protocols.vocabulary import encode, type_of
from tests.browser.test_shell import button, enter, say, toasts


class Nodes:
    """A socket that names a node takes over the daemon's connection from the one before it."""

    def __init__(self):
        self.urls, self.refusals = [], []
        self.frozen, self.busy = False, ()

    def attach(self, page):
        page.route_web_socket(re.compile(r"/ws"), self._connect)

    def tell(self, event):
        self._reader.send(encode(event))

    def _connect(self, browser):
        self.urls.append(browser.url.partition("/ws")[2])
        browser.on_close(lambda *_: None)
        browser.on_message(lambda payload: self._hear(browser, payload))
        if "?" not in browser.url:
            self._reader, self._server, self.frozen = browser, browser.connect_to_server(), False
            self._server.on_message(partial(self._pass_on, self._server))

    def _pass_on(self, server, payload):
        if server is self._server and not self.frozen:
            self._reader.send(payload)

    def _hear(self, browser, payload):
        kind = type_of(payload)
        if kind == Rerouted.type:
            self.tell(Goodbye("rerouted", ""))
            self._reader = browser
        elif kind == Hello.type and self.refusals:
            self.tell(Goodbye(self.refusals.pop(), "Not now."))
        elif kind in self.busy:
            self.tell(Refused(kind, "busy", "Try again soon."))
        elif kind != Rerouting.type and not self.frozen:
            self._server.send(payload)


def until(page, condition):
    """Sooner than missed pings would end a connection."""
    deadline = time.monotonic() + 20
    while not condition():
        assert time.monotonic() < deadline
        page.wait_for_timeout(50)


def test_a_page_follows_its_room_and_finds_it_again_when_a_node_freezes(daemon, visit):
    nodes, room = Nodes(), daemon.remote.ask("rooms")[0]["id"]
    nodes.refusals = ["busy", "stopping"]
    page = enter(visit(f"/room/{room}", prepare=nodes.attach), "Rover")
    canvas = page.locator(".room-stage canvas").first.element_handle()
    nodes.tell(Reroute("b"))
    until(page, lambda: len(nodes.urls) == 4)
    say(page, "Over here")
    expect(page.get_by_role("log")).to_contain_text("Over here")
    assert nodes.urls == ["", "", "", "?node=b"]
    expect(page.locator(".outage-banner")).to_be_empty()

    nodes.frozen = True
    until(page, lambda: not nodes.frozen)
    expect(page.locator(".outage-banner")).to_be_empty()
    say(page, "Back again")
    expect(page.get_by_role("log")).to_contain_text("Back again")
    assert (nodes.urls[4:], canvas.evaluate("canvas => canvas.isConnected")) == ([""], True)


def test_an_outage_is_named_and_loses_no_words(daemon, visit):
    nodes, room = Nodes(), daemon.remote.ask("rooms")[0]["id"]
    page = enter(visit(f"/room/{room}", prepare=nodes.attach), "Waiter")
    banner, note = page.locator(".outage-banner"), page.locator(".lobby-outage")
    expect(page.locator(".room-stage canvas").first).to_be_visible()
    nodes.tell(Outage(lobby=False, room=True))
    expect(banner).to_contain_text("Your room is out of reach.")
    nodes.tell(Outage(lobby=True, room=False))
    expect(note).to_be_visible()
    expect(banner).to_be_empty()
    nodes.busy = [Say.type]
    say(page, "Anyone?")
    expect(toasts(page)).to_contain_text("Try again soon.")
    expect(page.get_by_label("Chat", exact=True)).to_have_value("Anyone?")

    button(page, "Back to the lobby").click()
    expect(banner).to_contain_text("The lobby is out of reach.")
    nodes.tell(NO_OUTAGE)
    expect(banner).to_be_empty()
    expect(page.get_by_role("region", name="Online")).to_contain_text("Waiter")
