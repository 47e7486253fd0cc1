"""Puts the command's own process together, and runs it until Ctrl-C."""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import click
from twisted.internet import reactor as installed
from twisted.internet.error import CannotListenError
from twisted.web.server import Site

from gamed.ctl.dev.guard import GuardedRequest
from gamed.ctl.dev.project import Project
from gamed.ctl.dev.routes import STATIC, Routes
from gamed.ctl.dev.supervisor import Supervisor
from protocols.refusal import Refusal

LOOPBACK = "127.0.0.1"

reactor: Any = installed


def serve(project: Project, port: int) -> None:
    if not STATIC.exists():
        raise Refusal("no_page", "the browser client has not been built; run `make install`")
    with TemporaryDirectory(prefix="gamed-dev-") as folder:
        supervisor = Supervisor(reactor, project, Path(folder))
        site = Site(
            Routes(supervisor).app.resource(), GuardedRequest, parsePOSTFormSubmission=False
        )
        try:
            port = reactor.listenTCP(port, site, interface=LOOPBACK).getHost().port
        except CannotListenError as error:
            cause = error.socketError.strerror
            raise Refusal("no_port", f"cannot use port {port}: {cause}; try --port 0") from None
        supervisor.start()
        reactor.addSystemEventTrigger("before", "shutdown", supervisor.stop)
        ready = f"Open http://{LOOPBACK}:{port}/ and edit {project.root}. Ctrl-C stops."
        reactor.callWhenRunning(click.echo, ready)
        reactor.run()
    sys.exit(supervisor.status)
