"""The checks on what the daemon says of itself."""

from gamed.compiled import NOT_COMPILED, STALE
from gamed.ctl.doctor.findings import Finding, fault, ok, warning
from gamed.host import Json
from gamed.service.checkup import Checkup
from gamed.times import utc_minute
from storage.nodes import LEASE_SECONDS

NEARLY = 0.8  # Of a limit.
BY_HAND_HOURS = 7 * 24  # How old a backup may be, with no schedule.

_MORE_DESCRIPTORS = "Raise LimitNOFILE in the unit, or the hard limit of `ulimit -n`, and restart."


def daemon(status: Json) -> Finding:
    if cause := status["storage_fault"]:
        return fault(f"It cannot store anything: {cause}.", "Free the disk, or mend the database.")
    if (away := status.get("lease_age_seconds", 0)) > LEASE_SECONDS:
        return fault(f"It has not reached PostgreSQL for {away:.0f} s.", "See that it answers.")
    if not status["ready"]:
        return fault("It is starting or stopping.", "If that lasts, read its log.")
    if status["draining"]:
        return warning("It is draining, and will stop.", "`gamedctl drain --cancel` undoes that.")
    if status["full"]:
        return warning("It is full, and refuses new rooms.", "Give it more processor time.")
    return ok(f"gamed {status['version']} is ready at {status['http']}.")


def descriptors(own: Checkup) -> Finding:
    room, each = max(0, own.descriptors - own.open_descriptors), 2 * own.connections_per_address
    found = f"There is room for {room:,} more connections"
    if room <= each:
        return fault(f"{found}, and one address may take {each:,}.", _MORE_DESCRIPTORS)
    if own.open_descriptors > NEARLY * own.descriptors:
        return warning(f"{found}, of {own.descriptors:,}.", _MORE_DESCRIPTORS)
    return ok(f"{found}.")


def disk(own: Checkup, status: Json) -> Finding:
    found, stored = (
        f"The data folder's disk has {_size(own.free_bytes)} free",
        status["stored_bytes"],
    )
    if own.free_bytes < own.reserve_bytes:
        return fault(f"{found}, under the reserve of {_size(own.reserve_bytes)}.", "Free some.")
    if stored > NEARLY * own.store_bytes:
        return (fault if stored > own.store_bytes else warning)(
            f"The database holds {_size(stored)}, and may hold {_size(own.store_bytes)}.",
            "Raise limits.store_bytes, or keep fewer replays.",
        )
    growth = 0 if "node" in status else own.store_bytes - stored  # PostgreSQL may be elsewhere.
    if own.free_bytes - growth < own.reserve_bytes:
        return warning(
            f"{found}, and the database may grow by {_size(growth)}.",
            "Free some, or lower limits.store_bytes.",
        )
    return ok(f"{found}.")


def backup(own: Checkup, now: float) -> Finding:
    hours = (now - own.last_backup) / 3600
    found = "No backup has been made from this data folder."
    if own.last_backup:
        found = f"The last was made at {utc_minute(own.last_backup)}, {hours:.0f} h ago."
    if own.backup_fault:
        return fault(
            f"The scheduled backup failed: {own.backup_fault}.",
            "Mend that, and it is tried again within ten minutes.",
        )
    if own.backup_hours is None and hours > BY_HAND_HOURS:
        return warning(found, "Add [backups] to the settings, or run `gamedctl backup FILE`.")
    if own.backup_hours and hours > own.backup_hours + 1:
        return warning(
            found, "One is due, and begins within a minute. If none comes, read the log."
        )
    return ok(found)


def compiled(own: Checkup) -> Finding:
    if own.compiled and not own.stale:
        return ok("The hot paths are compiled.")
    found, _, mend = (STALE if own.stale else NOT_COMPILED).partition(". ")
    return warning(f"{found}.", mend)


def nodes(roster: list[Json]) -> Finding:
    def named(some: list[Json]) -> str:
        return ", ".join(node["name"] for node in some)

    if not any(node["coordinator"] for node in roster):
        return fault("No node coordinates.", "If that lasts, see that PostgreSQL answers.")
    if away := [node for node in roster if not node["on_bus"]]:
        return fault(f"These cannot reach the bus: {named(away)}.", "See that Valkey answers them.")
    if len(versions := sorted({node["version"] for node in roster})) > 1:
        return warning(
            f"They run different versions: {', '.join(versions)}.", "Finish the upgrade."
        )
    if full := [node for node in roster if node["full"]]:
        return warning(f"These are full: {named(full)}.", "Add a node.")
    if len(staying := [node for node in roster if not node["leaving"]]) < 2:
        return warning(f"The nodes that stay: {named(staying) or 'none'}.", "Start another.")
    return ok(f"{len(staying)} nodes serve the site: {named(staying)}.")


def _size(count: int) -> str:
    return f"{count / 2**30:,.1f} GiB" if count >= 2**30 else f"{count / 2**20:,.1f} MiB"
