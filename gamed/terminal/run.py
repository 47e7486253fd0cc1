"""Puts the client on the real terminal, and on Twisted's reactor."""

from functools import partial
from typing import Any

import urwid
from twisted.internet import reactor as installed_reactor
from twisted.logger import LogEvent, globalLogBeginner
from twisted.python.failure import Failure

from gamed.drop_ins import installed_games
from gamed.terminal.keyring import Keyring
from gamed.terminal.link import Ended, News
from gamed.terminal.screen import Screen
from gamed.terminal.session import Session
from protocols import tournaments
from protocols.client import Client
from protocols.lobby import Notice
from protocols.matches import ReadyCheck
from protocols.refusal import Refusal

CLOCK_SECONDS = 0.25  # For what counts down by itself.
GATHER_SECONDS = 0.03  # Events that come within this are drawn together.


def run(url: str, keyring: Keyring, name: str, ticket: str) -> None:
    """It returns, or raises, with the terminal as it was."""
    reactor: Any = installed_reactor
    games = installed_games()
    vocabularies = {game.name: game.vocabulary for game in games.values()}
    session = Session(reactor, partial(Client.connect, reactor, url, vocabularies), games, keyring)
    screen = Screen(session, url.removeprefix("tcp://"))
    events = urwid.TwistedEventLoop(reactor)
    loop = urwid.MainLoop(screen, event_loop=events, handle_mouse=False)

    drawing = events.alarm(0, lambda: beat())

    def beat() -> None:  # urwid draws after each of its alarms.
        nonlocal drawing
        drawing = events.alarm(CLOCK_SECONDS, beat)

    def changed(news: News) -> None:
        if isinstance(news, Ended) and not news.reason:
            certificate = ", with a certificate that is trusted" * url.startswith("tls")
            fail(Failure(Refusal("no_server", f"No gamed answers at {url}{certificate}.")))
        match news:
            case ReadyCheck(answered=False) | Notice(reason=tournaments.NOTICE):
                print("\a", end="", flush=True)
        screen.hear(news)
        if drawing.active() and drawing.getTime() > reactor.seconds() + GATHER_SECONDS:
            drawing.reset(GATHER_SECONDS)

    def fail(failure: Failure) -> None:
        events.alarm(0, failure.raiseException)

    def logged(event: LogEvent) -> None:
        """Twisted would print a fault over the screen, and carry on."""
        if "log_failure" in event:
            fail(event["log_failure"])

    session.changed = changed
    observers: list[Any] = [logged]
    globalLogBeginner.beginLoggingTo(observers, discardBuffer=True, redirectStandardIO=False)
    if name or ticket:
        reactor.callWhenRunning(session.log_in, name, ticket=ticket)
    try:
        loop.run()
    finally:
        if reactor.threadpool:  # After a fault urwid leaves it running, and Python would wait.
            reactor.threadpool.stop()
