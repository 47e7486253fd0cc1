"""Gives up a connection that has died without a word, or it would seem to be there for ever."""

from typing import Any

from protocols.client import Client
from protocols.messages import AskPing, Entered, Left, Welcome
from protocols.vocabulary import FIRST_GAME_TYPE, Event

AFTER_PLAY_SECONDS, AT_REST_SECONDS = 2, 5  # Of silence in a game, before it asks for a `Ping`.
ANSWER_SECONDS = 3


class Pulse:
    """
    It waits `patience` for the login, and then as long as the server would. From a game's view on,
    it notices within seconds.
    """

    def __init__(self, clock: Any, client: Client, patience: float) -> None:
        self._clock = clock
        self._client = client
        self._patience = patience
        self._playing = self._asked = False
        self._timer = clock.callLater(patience, self._ran_out)

    def hear(self, event: Event) -> None:
        if isinstance(event, Welcome):
            self._patience = event.silence_seconds
        of_game = event.type >= FIRST_GAME_TYPE
        self._playing = of_game or (self._playing and not isinstance(event, Entered | Left))
        self._asked = False
        if self._timer.active():
            in_game = AFTER_PLAY_SECONDS if of_game else AT_REST_SECONDS
            self._timer.reset(in_game if self._playing else self._patience)

    def stop(self) -> None:
        if self._timer.active():
            self._timer.cancel()

    def _ran_out(self) -> None:
        if self._playing and not self._asked:
            self._asked = True
            self._client.send(AskPing())
            self._timer = self._clock.callLater(ANSWER_SECONDS, self._ran_out)
        else:
            self._client.transport.abortConnection()
