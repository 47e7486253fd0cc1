"""The client library as its users get it: packed, installed with no network, checked and run."""

import json
import os
import shutil
import subprocess
import tarfile
from importlib.metadata import version
from pathlib import Path
from threading import Timer
from types import SimpleNamespace

import pytest

from bundle import ESBUILD, ROOT
from tests.gamed.ctl.test_ctl import gamedctl
from tests.gamed.games.fencing.generator.grids import stock_up
from tests.protocols import sampler
from tests.service.outside import free_port
from tests.test_docs import example

LIBRARY = ROOT / "web/client/library"
PATIENCE_SECONDS = 120
SETTINGS = """
games.plaza.standing_bots = false
limits.bots_offer_seconds = 1
"""
COMPILER = {
    "strict": True,
    "checkJs": True,
    "module": "NodeNext",
    "target": "ES2022",
    "types": ["node"],
    "typeRoots": [str(ROOT / "node_modules/@types")],
}


def npm(folder, *words):
    flags = ["--offline", "--no-audit", "--no-fund", "--loglevel=error", f"--cache={folder}/.npm"]
    quiet = os.environ | {"npm_config_update_notifier": "false"}
    subprocess.run(["npm", *words, *flags], cwd=folder, env=quiet, check=True)


def check_types(folder, source, **options):
    shutil.copy(Path(__file__).with_name(source), folder)
    config = {"compilerOptions": COMPILER | options, "files": [source]}
    (folder / "tsconfig.json").write_text(json.dumps(config))
    subprocess.run([ROOT / "node_modules/.bin/tsc"], cwd=folder, check=True)


def copy_of_library(folder):
    """Packing builds it where it lies, which must not be in the checkout."""
    shutil.copytree(LIBRARY.parent, folder / "web/client")
    for path in (ROOT / "tsconfig.json", *ROOT.glob("gamed/games/*/client/messages.gen.ts")):
        (copy := folder / path.relative_to(ROOT)).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(path, copy)
    shutil.copy(ROOT / "package.json", folder)
    (folder / "node_modules").symlink_to(ROOT / "node_modules")
    return folder / LIBRARY.relative_to(ROOT)


@pytest.fixture(scope="module")
def project(tmp_path_factory):
    folder = tmp_path_factory.mktemp("project")
    (folder / "package.json").write_text('{"type": "module"}')
    npm(
        folder,
        "pack",
        copy_of_library(tmp_path_factory.mktemp("library")),
        ROOT / "node_modules/ws",
    )
    npm(folder, "install", *folder.glob("*.tgz"))
    return folder


@pytest.fixture
def only_the_sampler(monkeypatch):
    games = {"sampler": SimpleNamespace(vocabulary=sampler.VOCABULARY)}
    monkeypatch.setattr("gamed.drop_ins.installed_games", lambda: games)


def test_the_package_has_gameds_version_and_nothing_of_the_page(project):
    with tarfile.open(project / f"gamed-client-{version('gamed')}.tgz") as packed:
        names = packed.getnames()
        assert json.load(packed.extractfile("package/package.json"))["private"]
    assert "package/README.md" in names
    shared = {Path(name).name.split(".")[0] for name in names if Path(name).match("web/client/*")}
    assert shared == {"codec", "game", "messages"}


def test_a_bundle_for_browsers_leaves_ws_out(project):
    def bundle(platform):
        command = [ESBUILD, "--bundle", "--format=esm", f"--platform={platform}"]
        entry = 'export * from "gamed-client";'
        return subprocess.check_output(command, input=entry, text=True, cwd=project)

    assert "node_modules/ws/" in bundle("node")
    assert "node_modules/ws/" not in bundle("browser")


def test_a_typed_program_plays_through_a_restart(project, start_daemon):
    assert gamedctl("codec", "fencing", project / "fencing").exit_code == 0
    check_types(project, "consumer.ts", lib=["ES2022"])
    daemon = start_daemon(SETTINGS)
    stock_up(daemon.remote.data, 7, reserved=1)
    command = ["node", "consumer.js", daemon.http, f"http://127.0.0.1:{free_port()}"]
    asked = []
    with subprocess.Popen(command, cwd=project, stdout=subprocess.PIPE, text=True) as node:
        (watchdog := Timer(PATIENCE_SECONDS, node.kill)).start()
        for line in node.stdout:
            asked.append(line.split()[0])
            if line == "restart\n":
                daemon.stop()
                daemon.start()
            else:
                assert gamedctl("--data", daemon.remote.data, *line.split()).exit_code == 0
        watchdog.cancel()
    assert (asked, node.returncode) == (["close", "restart", "kick"], 0)

    program = example("client-library.md", "js").replace("http://127.0.0.1:8080", daemon.http)
    command, program = ["node", "--input-type=module"], program.replace("Ada", "Reader")
    printed = subprocess.check_output(command, input=program, cwd=project, text=True, timeout=60)
    assert printed == "Arrived\n"


def test_no_promise_waits_for_ever_on_a_server_that_does_not_answer(project):
    shutil.copy(Path(__file__).with_name("silence.js"), project)
    printed = subprocess.check_output(["node", "silence.js"], cwd=project, text=True, timeout=60)
    assert printed.splitlines() == [
        "ask: timeout after 30 s",
        "ask again: answered after 29 s",
        "never queued: timeout after 30 s",
        "wait ends: unqueued after 630 s",
        "wait ends in a match: answered after 629 s",
    ]


def test_a_plain_module_is_checked_against_its_games_types(project, only_the_sampler):
    gamedctl("codec", "sampler", project / "sampler", "--types-only")
    assert {path.name for path in (project / "sampler").iterdir()} == {"host.d.ts", "messages.d.ts"}
    check_types(project, "module.js", noEmit=True, types=[])


def test_the_codec_command_replaces_only_what_it_wrote(tmp_path, only_the_sampler):
    assert "choose from sampler" in gamedctl("codec", "chess", tmp_path).stderr
    assert [gamedctl("codec", "sampler", tmp_path).exit_code for _ in range(2)] == [0, 0]
    (tmp_path / "messages.js").unlink()
    (tmp_path / "codec.js").write_text("mine")
    assert "codec.js was not made by this command" in gamedctl("codec", "sampler", tmp_path).stderr
    assert (tmp_path / "codec.js").read_text() == "mine"
    assert not (tmp_path / "messages.js").exists()
