"""What the processes of a cluster have used so far."""

import socket
import time
from collections import Counter
from contextlib import suppress

import psutil
from hiredis import Reader, pack_command

from gamed.ctl.trial.server import LOOPBACK


def cpu_seconds(pid):
    """By Linux's clock for another process, since /proc counts only hundredths."""
    return time.clock_gettime(~pid << 3 | 2)


def family_seconds(pid):
    """With its children, living and dead."""
    process = psutil.Process(pid)
    times = process.cpu_times()
    seconds = cpu_seconds(pid) + times.children_user + times.children_system
    for child in process.children():
        with suppress(OSError):
            seconds += cpu_seconds(child.pid)
    return seconds


def cpu_of(stage):
    """The seconds of each node and server, by its name."""
    nodes = {name: cpu_seconds(node.pid) for name, node in stage.nodes.items()}
    return Counter(nodes | {name: family_seconds(one.pid) for name, one in stage.servers.items()})


def published(valkey):
    """How many messages it has been given, and how many bytes in all. It blocks."""
    reader = Reader(encoding="ascii")
    with socket.create_connection((LOOPBACK, valkey.port)) as server:
        for command in (("AUTH", valkey.password), ("INFO", "all")):
            server.sendall(pack_command(command))
            while (reply := reader.gets()) is False:
                reader.feed(server.recv(2**16))
    info = dict(line.split(":", 1) for line in reply.splitlines() if ":" in line)
    calls = info["cmdstat_publish"].partition(",")[0].removeprefix("calls=")
    return int(calls), int(info["total_net_input_bytes"])
