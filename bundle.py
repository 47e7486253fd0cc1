"""Builds the browser shell and each built-in game's module into its package's static/ folder."""

import gzip
import importlib
import json
import re
import shutil
import subprocess
import sys
from pathlib import Path

from protocols.messages import VOCABULARY
from protocols.typescript import MARK, types, typescript

ROOT = Path(__file__).parent
ESBUILD = ROOT / "node_modules/.bin/esbuild"
OLDEST = json.loads((ROOT / "package.json").read_bytes())["oldestBrowsers"]
BROWSERS = "Chrome {Chrome}, Firefox {Firefox} or Safari {Safari}".format_map(OLDEST)
TARGET = "--target=chrome{Chrome},firefox{Firefox},safari{Safari},ios{Safari}".format_map(OLDEST)
FLAGS = ["--bundle", "--minify", "--format=esm", TARGET, "--loader:.woff2=file"]
# For the pages that are fetched only when needed. Each of those imports ui/app, or else esbuild
# would cut the shell into a file for every set of pages that share some of it.
FLAGS += ["--splitting", "--chunk-names=[name]-[hash]"]


def bundle(package: Path, messages: str, game: str = "") -> None:
    client, static = package / "client", package / "static"
    source = "../../../../web/client/codec.js" if game else "./codec.js"
    codec = typescript(importlib.import_module(messages).VOCABULARY, source, game)
    (client / "messages.gen.ts").write_text(codec, encoding="utf-8")
    static.mkdir(exist_ok=True)
    for chunk in static.glob("*-????????.js*"):
        chunk.unlink()
    for asset in (*client.glob("*.html"), *client.glob("*.svg")):
        content = asset.read_bytes().replace(b"{browsers}", BROWSERS.encode())
        (static / asset.name).write_bytes(content)
    entry = client / "index.tsx"
    run(ESBUILD, entry, f"--outdir={static}", "--log-level=warning", *FLAGS)
    compress(static, "*")


def bundle_dev_page() -> None:
    """Into gamedctl's own package, where no service would find it."""
    client, static = ROOT / "web/client/dev", ROOT / "gamed/ctl/dev/static"
    shutil.rmtree(static, ignore_errors=True)
    entries = client / "index.tsx", client / "seat.ts"
    run(ESBUILD, *entries, f"--outdir={static}", "--log-level=warning", *FLAGS)
    for asset in (client / "index.html", client.parent / "logo.svg"):
        shutil.copy(asset, static)


def host_types() -> str:
    """The contract with a game's module, in one file with all the types that it names."""
    contract = (ROOT / "web/client/game.ts").read_text(encoding="utf-8")
    own = re.sub("(?m)^import .*\n", "", contract)
    return f"{MARK}{own}\nexport type Bytes = Uint8Array<ArrayBuffer>;\n{types(VOCABULARY)}"


def compress(static: Path, stem: str) -> None:
    for text in (*static.glob(f"{stem}.js"), *static.glob(f"{stem}.css")):
        Path(f"{text}.gz").write_bytes(gzip.compress(text.read_bytes(), mtime=0))


def run(*command: str | Path) -> None:
    if status := subprocess.call(command, cwd=ROOT):
        sys.exit(status)


def main() -> None:
    if not ESBUILD.exists():
        if not shutil.which("npm"):
            sys.exit("gamed: building the browser client needs npm; install nodejs and npm")
        run("npm", "ci", "--no-audit", "--no-fund")
    bundle(ROOT / "web", "protocols.messages")
    # A bundle of its own, so that a player's first visit has no more files to fetch.
    console = "admin=web/client/admin/index.tsx"
    styles = "tournament=web/client/tournament/styles/index.css"
    run(ESBUILD, console, styles, "--outdir=web/static", "--log-level=warning", *FLAGS)
    compress(ROOT / "web/static", "admin")
    compress(ROOT / "web/static", "tournament")
    # For games that have no build of their own.
    codec = "web/client/codec.ts"
    run(ESBUILD, codec, "--outdir=web/static", "--minify", TARGET, "--log-level=warning")
    compress(ROOT / "web/static", "codec")
    (ROOT / "web/static/host.d.ts").write_text(host_types(), encoding="utf-8")
    run("node", "tools/icons.js")
    bundle_dev_page()
    for client in sorted(ROOT.glob("gamed/games/*/client")):
        game = client.parent.name
        bundle(client.parent, f"gamed.games.{game}.messages", game)


if __name__ == "__main__":
    main()
