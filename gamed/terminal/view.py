"""What a game brings to the terminal client."""

from abc import ABC, abstractmethod

from protocols.vocabulary import Event


class GameView(ABC):
    @abstractmethod
    def event_received(self, event: Event) -> None: ...
