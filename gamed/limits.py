"""The `[limits]` settings. Each has its unit in its name, and that name is what a refusal gives."""

from collections.abc import Iterable
from contextlib import suppress
from ipaddress import ip_address
from typing import Annotated, Any

from pydantic import Field, PlainValidator
from zope.interface import implementer

from gamed.validation import AT_START, Count, Model
from protocols.limits.addresses import LOCAL, network_of
from protocols.limits.interfaces import IConnectionLimits, IWorkLimits

_Announced = Annotated[Count, Field(le=10_000)]  # Clients are told these in 16 bits.
_OrNone = Annotated[int, Field(ge=0, le=10**6, strict=True)]
_Stored = Annotated[int, Field(ge=0, le=2**60, strict=True)]


def _range(text: object) -> object:
    if str(text).lower() == LOCAL:
        return LOCAL
    try:
        return network_of(str(text))
    except ValueError:
        raise ValueError(f"{text!r:.40} is no address or range, such as 10.0.0.0/8") from None


def is_among(address: str, ranges: Iterable[Any]) -> bool:
    if address == LOCAL:
        return LOCAL in ranges
    with suppress(ValueError):
        return any(where != LOCAL and ip_address(address) in where for where in ranges)
    return False


Ranges = tuple[Annotated[Any, PlainValidator(_range)], ...]


@implementer(IConnectionLimits, IWorkLimits)
class Limits(Model):
    """Every limit, with its default. docs/settings.md says what each bounds."""

    message_bytes: Annotated[Count, Field(ge=256, le=32_768)] = 4096
    messages_per_second: Count = 60
    message_burst: Count = 120
    unsent_bytes: Count = 1024 * 1024
    hello_seconds: Count = 10
    silence_seconds: _Announced = 45

    work_ms_per_second: Count = 50
    tick_lateness_ms: Count = 25

    address_work_ms_per_second: Count = 400
    rooms_per_address: Count = 100
    connections_per_address: Count = 256
    failed_logins_per_minute: Count = 10
    new_guests_per_minute: Count = 120
    password_checks_per_minute: Count = 30
    ticket_seconds: _Announced = 300
    exempt_addresses: Ranges = ()

    name_characters: _Announced = 24
    name_rest_days: _OrNone = 30
    renames_per_month: _OrNone = 2
    chat_characters: _Announced = 300
    chat_lines: Count = 5
    chat_seconds: Count = 5
    channel_lines_per_second: Count = 5
    chat_hours: Count = 24
    stored_chat_lines: Count = 30_000
    new_player_minutes: Count = 120

    reports_per_hour: Count = 10
    address_reports_per_hour: Count = 30
    open_reports: Count = 10_000
    report_days: Count = 90
    stored_closed_reports: _Stored = 100_000

    friends_per_player: Annotated[Count, Field(le=2000)] = 200
    waiting_friend_requests: Annotated[Count, Field(le=2000)] = 100
    friend_request_days: Count = 30
    strangers_per_day: Count = 50
    address_strangers_per_day: Count = 500
    messages_per_day: Count = 1000
    unanswered_messages: Count = 50
    unread_threads: Count = 50
    messages_per_thread: _Announced = 500
    message_days: _Announced = 30
    stored_messages: _Stored = 2_000_000

    rooms_per_player: Count = 5
    built_rooms_per_player: _Announced = 10
    builds_per_day: Count = 1000
    friends_per_room: _Announced = 50
    room_entries_per_minute: Count = 30
    spectators_per_room: _Announced = 200
    screens_per_tournament: Count = 500
    screen_delay_bytes: Annotated[int, Field(ge=1, le=2**40, strict=True)] = 256 * 1024 * 1024
    upload_bytes: Annotated[Count, Field(le=2**30)] = 2 * 1024 * 1024
    uploads_per_minute: Count = 10
    exports_per_hour: Count = 3
    seat_hold_seconds: Count = 30
    empty_room_seconds: Count = 60
    abandoned_room_seconds: Count = 900
    fixture_seconds: Count = 7200
    restore_wait_seconds: _Announced = 30
    restore_countdown_seconds: Annotated[_OrNone, Field(le=60)] = 3
    unsaved_results: Count = 500

    requests_per_minute: Count = 10
    request_seconds: _Announced = 60
    blocks_per_player: _Announced = 200
    avoided_per_day: Annotated[_OrNone, Field(le=200)] = 3
    avoid_seconds: Count = 180
    put_out_seconds: Count = 600
    team_hold_seconds: Count = 300
    gather_seconds: _OrNone = 5
    bots_offer_seconds: Count = 10
    queue_hold_seconds: Count = 60
    ready_seconds: _Announced = 20
    free_declines: _OrNone = 2

    tournament_teams: Annotated[Count, Field(ge=2, le=1024)] = 512
    tournament_matches: Count = 4096
    small_tournament_teams: Annotated[Count, Field(ge=2, le=1024)] = 32
    small_tournament_bots: _OrNone = 32
    small_arena_seconds: Count = 10_800
    tournaments_per_player: _OrNone = 3
    tournaments_per_address: Count = 15
    tournaments_per_day: Count = 10
    address_tournaments_per_day: Count = 30
    open_tournaments: Count = 200
    deals_per_minute: Count = 6
    entry_changes_per_minute: Count = 20
    tournament_idle_days: Count = 14
    tournament_days: Count = 365
    stored_tournaments: _Stored = 10_000

    staff_members: Annotated[Count, Field(le=500)] = 100
    audit_days: Count = 365

    abort_seconds: _OrNone = 20
    free_aborts: _OrNone = 2
    abort_wait_seconds: _OrNone = 30
    free_aborts_per_address: _OrNone = 5
    address_abort_wait_seconds: _OrNone = 60
    abort_memory_seconds: Count = 3600

    listed_matches: _Announced = Field(default=5, json_schema_extra=AT_START)
    listed_rivals: Annotated[Count, Field(le=50)] = Field(default=3, json_schema_extra=AT_START)
    newcomer_points: Annotated[_Announced, Field(gt=1000)] = 1200
    repeat_percent: Annotated[_OrNone, Field(le=100)] = 25
    repeat_days: _OrNone = 7

    recording_bytes: Annotated[Count, Field(le=2**29)] = 32 * 1024 * 1024
    replay_days: Count = 30
    replay_store_bytes: _Stored = 1024**3
    match_log_store_bytes: _Stored = 1024**3
    stored_rated_matches: _Stored = 1_000_000
    stored_unrated_matches: _Stored = 200_000
    idle_guest_days: Annotated[Count, Field(ge=2)] = 90  # A visit is noted only once a day.
    trace_days: Count = 30
    store_bytes: _Stored = 8 * 1024**3

    def exempts(self, address: str) -> bool:
        return is_among(address, self.exempt_addresses)
