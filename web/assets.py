"""The browser client as it is served: the shell's pages and files, and each game's."""

import html
import json
import re
from functools import lru_cache
from pathlib import Path

from twisted.web import static
from twisted.web.server import Request
from werkzeug.exceptions import NotFound

from protocols.typescript import javascript
from web import policy
from web.files import File, prefers_gzip
from web.interfaces import ICatalogue

SHELL = Path(__file__).parent / "static"

_TYPES = {**static.File.contentTypes, ".js": "text/javascript", ".woff2": "font/woff2"}
_BLANK = re.compile(r"\{(version|name|site)\}")

_logo_file = lru_cache(maxsize=1)(File)


class Assets:
    """
    The client's files, each held in memory once and read again when it has changed.

    `version` stands for all of them as they were at start-up. A page is told it when it is loaded.
    """

    def __init__(self, catalogue: ICatalogue) -> None:
        self._catalogue = catalogue
        self._files: dict[Path, tuple[object, File]] = {}
        self._codecs = {
            game: File(
                javascript(catalogue.game_vocabulary(game), "../../static/codec.js", game).encode()
            )
            for game in catalogue.game_names()
        }
        folders = SHELL, *map(catalogue.game_client, self._codecs)
        files = [self._read(path) for folder in folders for path in sorted(folder.glob("*"))]
        tags = [file.tag for file in (*files, *self._codecs.values()) if file]
        self.version = File("".join(tags).encode()).tag

    def page(self, request: Request, name: str) -> bytes:
        """One of the shell's pages, with relative links so that a proxy may use any path."""
        if not (file := self._read(SHELL / name)):
            raise NotFound
        request.setHeader("Content-Type", "text/html; charset=utf-8")
        root, site = '"./' + "../" * (request.path.count(b"/") - 1), self._catalogue.site()
        values = {"version": self.version, "name": site["name"], "site": json.dumps(site)}
        page = file.content.decode().replace('"./', root)
        return _BLANK.sub(lambda blank: html.escape(values[blank[1]]), page).encode()

    async def send_logo(self, request: Request) -> None:
        """The operator's, or else gamed's own. No script in it runs, even in a tab of its own."""
        if (logo := self._catalogue.logo()) is None:
            return await self.send_shell_file(request, "logo.svg")
        request.setHeader("Content-Type", logo.media_type)
        request.setHeader("Content-Security-Policy", policy.FOR_PICTURES)
        return await _logo_file(logo.content).send(request)

    async def send_shell_file(self, request: Request, name: str) -> None:
        await self._send(request, SHELL / name)

    async def send_game_file(self, request: Request, game: str, name: str) -> None:
        folder = self._catalogue.game_client(game)
        if name == "messages.js":
            request.setHeader("Content-Type", "text/javascript; charset=utf-8")
            await self._codecs[game].send(request)
        else:
            await self._send(request, folder / name)

    async def _send(self, request: Request, path: Path) -> None:
        if not (file := self._read(path)):
            raise NotFound
        kind = _TYPES.get(path.suffix.lower(), "application/octet-stream")
        request.setHeader("Content-Type", kind)
        if path.suffix == ".svg":
            request.setHeader("Content-Security-Policy", policy.FOR_PICTURES)
        request.responseHeaders.addRawHeader("Vary", "Accept-Encoding")
        if prefers_gzip(request) and (packed := self._read(Path(f"{path}.gz"))):
            request.setHeader("Content-Encoding", "gzip")
            file = packed
        await file.send(request)

    def _read(self, path: Path) -> File | None:
        try:
            status = path.stat()
            stamp = status.st_ino, status.st_size, status.st_ctime_ns
            if path not in self._files or self._files[path][0] != stamp:
                self._files[path] = stamp, File(path.read_bytes())
        except (OSError, ValueError):  # It may be a folder, or its name may hold a NUL.
            return None
        return self._files[path][1]
