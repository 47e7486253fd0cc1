"""The keys by which one server knows this user's players."""

import json
from pathlib import Path
from tempfile import NamedTemporaryFile

from pydantic import TypeAdapter, ValidationError

from gamed.text import folded
from protocols.refusal import Refusal

_FILE = TypeAdapter(dict[str, dict[str, str]])  # By server, then by name, the latest last.


class Keyring:
    """A guest has nothing but their key, so playing under a second name keeps the first."""

    def __init__(self, path: Path, server: str) -> None:
        self._path = path
        self._server = server
        self._keys = self._read().get(server, {})

    @property
    def latest(self) -> str:
        return next(reversed(self._keys), "")

    def key_of(self, name: str) -> str:
        return self._keys.get(folded(name), "")

    def keep(self, name: str, key: str) -> None:
        """
        An empty key forgets the name, and a key's earlier name is forgotten. It may raise `OSError`
        or `Refusal`.
        """
        servers = self._read()  # Another client may have written since.
        held = servers.get(self._server, {})
        self._keys = servers[self._server] = {n: k for n, k in held.items() if k != key}
        self._keys.pop(folded(name), None)
        if key:
            self._keys[folded(name)] = key
        self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        # A temporary file is made for its owner alone.
        with NamedTemporaryFile("w", dir=self._path.parent, delete=False) as file:
            json.dump(servers, file, indent=2)
        Path(file.name).replace(self._path)

    def _read(self) -> dict[str, dict[str, str]]:
        try:
            return _FILE.validate_json(self._path.read_bytes())
        except FileNotFoundError:
            return {}
        except ValidationError:
            raise Refusal("bad_file", f"{self._path} is damaged. Mend or remove it.") from None
