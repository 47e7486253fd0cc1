"""What only the daemon can tell `gamedctl doctor` about itself."""

import resource
import shutil
from dataclasses import dataclass

import psutil

from gamed import compiled
from gamed.service import datafolder
from gamed.service.backups.settings import RESERVE_BYTES
from gamed.service.listeners import SPARE_DESCRIPTORS, takes_proxy_header
from gamed.service.settings import Settings


@dataclass(frozen=True)
class Checkup:
    """`descriptors` is how many connections may use. With no schedule, `backup_hours` is None."""

    takes_proxy_header: bool
    descriptors: int
    open_descriptors: int
    connections_per_address: int
    free_bytes: int
    reserve_bytes: int
    store_bytes: int
    last_backup: float
    backup_hours: int | None
    backup_fault: str | None
    compiled: bool
    stale: bool


def checkup(settings: Settings, backup_fault: str | None) -> Checkup:
    backups = settings.backups
    return Checkup(
        takes_proxy_header=takes_proxy_header(settings.http),
        descriptors=resource.getrlimit(resource.RLIMIT_NOFILE)[0] - SPARE_DESCRIPTORS,
        open_descriptors=psutil.Process().num_fds(),
        connections_per_address=settings.limits.connections_per_address,
        free_bytes=shutil.disk_usage(settings.data).free,
        reserve_bytes=backups.reserve_bytes if backups else RESERVE_BYTES,
        store_bytes=settings.limits.store_bytes,
        last_backup=datafolder.last_backup(settings.data),
        backup_hours=backups.every_hours if backups else None,
        backup_fault=backup_fault,
        compiled=compiled.is_compiled(),
        stale=compiled.is_stale(),
    )
