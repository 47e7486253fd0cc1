"""A browser, a WebSocket client and a TCP client play in one room of a real daemon."""

import json
from urllib.request import urlopen

import pytest_twisted
from playwright.sync_api import expect
from twisted.internet import reactor

from gamed.games.plaza.messages import VOCABULARY, Frame, Goal, Tag, Walk
from protocols.client import Client
from protocols.messages import Entered, Join, Rooms
from tests.browser.test_plaza import Visitor

PATIENCE_SECONDS = 30


class Program:
    """A newcomer who plays in the Stadium over a socket."""

    async def enter(self, url, name):
        self.client = await Client.connect(reactor, url, {"plaza": VOCABULARY})
        await self.client.hello(name=name)
        (stadium,) = (room for room in (await self.sees(Rooms)).rooms if room.name == "Stadium")
        self.client.send(Join(room=stadium.id))
        self.seat = (await self.sees(Entered)).seat

    async def sees(self, kind, where=lambda _: True):
        return await self.client.expect(kind, where, PATIENCE_SECONDS)

    async def sees_at(self, x, y, seat):
        await self.sees(Frame, lambda f: any((p.seat, p.x, p.y) == (seat, x, y) for p in f.poses))

    async def walk(self, x, y):
        self.client.send(Walk(x, y))
        await self.sees_at(x, y, self.seat)


def goals_of(daemon, name):
    with urlopen(f"{daemon.http}/api/players/{name}") as response:
        (goals,) = (one for one in json.load(response)["achievements"] if one["name"] == "goals")
    return goals["progress"], goals["level"]


@pytest_twisted.ensureDeferred
async def test_three_kinds_of_client_play_together_and_a_restart_loses_nothing(daemon, new_page):
    # Playwright's calls hold up the reactor; meanwhile the programs' news waits in their sockets.
    ada = Visitor(new_page(daemon.http), "Ada")
    wes, tess = Program(), Program()
    await wes.enter(daemon.websocket, "Wes")
    await tess.enter(daemon.tcp, "Tess")
    announcer = ada.page.locator(".plaza-announcer")

    # Each moves, and the other two see it. Wes is first on the ice, and so is it.
    await wes.walk(10, 14)
    await tess.sees_at(10, 14, wes.seat)
    ada.sees_at(10, 14, wes.seat)

    await tess.walk(8, 15)
    await wes.sees_at(8, 15, tess.seat)
    ada.sees_at(8, 15, tess.seat)

    ada.walk(9, 7)
    await wes.sees_at(9, 7, ada.seat)
    await tess.sees_at(9, 7, ada.seat)

    # Ada runs through the ball on the centre spot, which takes it all the way to the red goal.
    ada.click(7, 7)
    for program in wes, tess:
        goal = await program.sees(Goal)
        assert (goal.seat, goal.colour) == (ada.seat, "red")
    expect(announcer).to_contain_text("Goal! Ada scores")
    expect(ada.page.get_by_role("button", name="red 1")).to_be_visible()

    # Tess steps onto the ice beside Wes.
    tess.client.send(Walk(10, 15))
    for program in wes, tess:
        assert await program.sees(Tag) == Tag(arena="icetag", tagger=wes.seat, tagged=tess.seat)
    expect(announcer).to_contain_text("Wes tagged Tess")

    ada.page.close()
    await wes.client.close()
    await tess.client.close()
    daemon.stop()
    daemon.start()

    assert goals_of(daemon, "Ada") == (1, 1)
    assert goals_of(daemon, "Wes") == (0, 0)
    bea = Visitor(new_page(daemon.http), "Bea")
    expect(bea.page.get_by_role("button", name="red 1")).to_be_visible()
    expect(bea.page.get_by_role("button", name="blue 0")).to_be_visible()
