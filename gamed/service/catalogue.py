"""The site itself: its name and texts, and the games that are on."""

from collections.abc import Callable
from dataclasses import asdict
from functools import partial
from pathlib import Path

from twisted.application.service import IService
from zope.interface import implementer

from gamed.accounts.players import Handlers, Player
from gamed.host import Json
from gamed.rooms.games import ByGame
from gamed.rooms.room import Runtime
from gamed.service.settings import Settings
from protocols.messages import BrowseGames, Games
from protocols.vocabulary import Vocabulary
from web.interfaces import ICatalogue, Picture


@implementer(ICatalogue)
class Catalogue:
    """What the site offers. `standing` gives the options of a game's standing rooms, by id."""

    def __init__(
        self,
        settings: Settings,
        runtimes: ByGame[Runtime],
        standing: Callable[[str], dict[int, Json]],
    ) -> None:
        self.handlers: Handlers = {BrowseGames: self._browse}
        self.translators = {
            dialect.name: partial(dialect.translator, runtime.host)
            for runtime in runtimes.values()
            for dialect in runtime.game.dialects
            if dialect.name in settings.endpoints
        }
        self._site = settings.site
        self._runtimes = runtimes
        self._standing = standing

    def services(self) -> list[IService]:
        """What the games run beside their rooms."""
        made = (runtime.game.service(runtime.host) for runtime in self._runtimes.values())
        return [service for service in made if service]

    def site(self) -> Json:
        return self._site.texts()

    def logo(self) -> Picture | None:
        logo: Picture | None = self._site.logo
        return logo

    async def games(self) -> list[Json]:
        return [
            {
                "name": name,
                "title": runtime.game.title,
                "blurb": runtime.game.blurb,
                "bots": runtime.game.default_bots,
                "bots_options": dict(runtime.game.bots_options),
                "teams": runtime.game.teams and asdict(runtime.game.teams),
                "presets": [
                    {"title": preset.title, "options": dict(preset.options)}
                    for preset in runtime.game.presets
                ],
                "needs": list(runtime.game.needs),
                "modes": [mode.title for mode in runtime.game.modes],
                "buildable": runtime.game.buildable,
                "standing": self._standing(name),
                "dialects": [
                    {"name": dialect.name, "title": dialect.title}
                    for dialect in runtime.game.dialects
                    if dialect.name in self.translators
                ],
                "options": await runtime.game.options_schema(runtime.host),
            }
            for name, runtime in self._runtimes.items()
        ]

    async def choices(self, game: str, option: str, query: str) -> list[Json]:
        runtime = self._runtimes[game]
        return await runtime.game.choices(runtime.host, option, query)

    def game_names(self) -> list[str]:
        return list(self._runtimes)

    def game_client(self, name: str) -> Path:
        return self._runtimes[name].game.client

    def game_vocabulary(self, name: str) -> Vocabulary:
        return self._runtimes[name].game.vocabulary

    async def _browse(self, player: Player, command: BrowseGames) -> None:
        player.send(Games(self.game_names()))
