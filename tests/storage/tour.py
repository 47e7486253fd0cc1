"""A tour of every statement. `do(work, *arguments)` runs one transaction, and gives its result."""

from dataclasses import replace

from gamed.persistence.results import SaveResult
from storage import (
    achievements,
    audit,
    bans,
    batches,
    boards,
    built,
    checkpoints,
    erasures,
    exports,
    fixtures,
    friends,
    inherited_blocks,
    keys,
    lines,
    mail,
    matches,
    mutes,
    names,
    notices,
    players,
    pruning,
    queues,
    raid,
    rating_steps,
    ratings,
    recordings,
    reports,
    rivals,
    rooms,
    search,
    staff,
    teams,
    tournaments,
    traces,
    waiting,
    writes,
)

ADA, BO, CY, DI, ED = 1, 2, 3, 4, 5
NOW = 1_800_000_000.125  # It needs more than 32 bits.
LATER = NOW + 10**6
BIG = 2**40
ODD = "a\0b\1\1\2 'é' %s ? $1 :a \\u0000 \U0001f600"


def tour(do):
    for part in (
        *(_accounts, _social, _mail, _building, _matches, _ratings, _lobby, _tournaments),
        *(_sanctions, _reports, _checkpoints, _batches, _exports, _erasures, _pruning),
    ):
        part(do)


def _name(shown):
    return names.Name(shown, shown.lower(), shown.lower().replace("1", "l"))


def _accounts(do):
    for shown in ("Ada", "Bo", "Cy", "Dil", "Éd", "a-z", "A b", "a_a", "ADA", "Di1"):
        do(names.create, _name(shown), shown.encode(), NOW)
    for player, shown in ((CY, "Cyd"), (CY, "Cyra"), (CY, "Cyra"), (BO, "Cy"), (BIG, "X")):
        do(names.rename, player, _name(shown), True, NOW, LATER)
    do(names.former, CY)
    do(names.fill_skeletons, "1", str.upper)
    for start in ("", "a", "é", "a\0", ODD):
        do(search.players, start)
        do(search.players, start, True)
        do(players.by_any_name, start, NOW)
    do(players.by_any_name, "cy", NOW)
    do(players.note_visit, b"Bo", LATER)
    do(players.set_password, b"Ada", "hash", b"code")
    do(players.recover, b"code", "other", b"Ada", NOW)
    for number in range(keys.KEYS_PER_PLAYER + 2):
        do(keys.add, BO, None, b"%d" % number, NOW - number // 2)
    do(keys.add, ADA, "wrong", b"none", NOW)
    do(keys.end, b"Cy")
    for player in (BO, CY):
        do(keys.any_of, player, b"spare", NOW)
    for profile in ("{}", '{"a": "\\u0000"}'):
        do(writes.SaveProfile(ADA, "toy", profile).apply)
        do(writes.Advance(ADA, "toy", "x", BIG).apply)
    do(achievements.of_player, ADA)
    do(players.by_key, b"Ada")
    do(staff.set_role, ED, 0, 1)
    do(staff.load)
    for ids in ([], [ADA, ED, BIG]):
        do(players.names_and_roles, ids)


def _social(do):
    for pair in ((ADA, BO), (ADA, BO), (BO, ADA), (ADA, BO), (CY, ADA), (ADA, ED), (DI, ADA)):
        do(friends.ask, *pair, NOW, 10, 10, True)
    do(friends.EndFriendship(ADA, DI).apply)
    do(friends.ask, DI, ADA, NOW, 10, 10, True)
    do(friends.circle, ADA)
    for other, blocked in ((DI, True), (DI, True), (ED, True), (ED, False)):
        do(writes.SetBlock(ADA, other, blocked).apply)
    do(players.blocks, ADA, DI)
    for address in "abcdefgc":
        do(traces.NoteTrace(DI, {"address": address, "device": "d"}, NOW).apply)
    do(traces.of_player, DI, "address")
    for _ in range(2):
        do(inherited_blocks.inherit, ED, "d", 10)
    do(lines.load)
    for number, removed in ((7, False), (9, False), (7, True)):
        do(lines.SaveLine(number, NOW, "hall", ADA, ODD, frozenset({BO}), removed).apply)
    do(lines.load)


def _mail(do):
    for pair in [(ADA, BO), (BO, ADA)] * 3 + [(CY, ADA), (ADA, ADA), (ADA, BIG)]:
        do(mail.add, *pair, ODD, NOW, True, 4)
    for on in (False, True, True):
        do(mail.set_friends_only, ADA, on)
        do(mail.is_friends_only, ADA)
    for sender in (ADA, BO, CY):
        do(mail.footing, sender, ADA)
    for message in (4, 2, mail.END):
        do(mail.MarkRead(ADA, BO, message).apply)
        do(mail.threads, ADA, mail.END, 10)
    do(mail.take_waiting, BO)
    do(mail.before, ADA, BO, mail.END, 3)
    do(mail.around, ADA, 4, 1)
    for message in (6, 7):
        do(mail.remove, message)


def _building(do):
    do(rooms.reserve_ids, 100)
    for name in ("a", "b", "a"):
        room = do(rooms.standing_id, "toy", name)
    do(rooms.standing_name, room)
    for value in (1, BIG):
        do(writes.SetCounter(room, "red", value).apply)
    do(rooms.counters, room)
    for room, owner in enumerate((ADA, BO, CY, CY, CY, ADA), 1):
        do(built.create, built.Deed(room, "toy", owner, "", ODD, "everyone", ""), b"{}", NOW)
    for room, player in ((2, ADA), (1, CY), (1, BO)):
        do(built.befriend, room, player, built.Friend("", True), "")
    do(writes.SaveBlueprint(4, "Den", "[1]", LATER).apply)
    do(built.blueprint_of, 4)
    do(built.set_unlisted, 5, True)
    do(built.listings, ADA, 0)
    do(built.deed_of, 1)
    do(built.count, CY)
    do(built.owned_by, CY)
    for owner in (ADA, None):
        do(built.delete, 5, owner)


def _matches(do):
    rows = [
        matches.ScoreRow(DI, "Dil", False, "red", BIG, True, 1000, -5),
        matches.ScoreRow(None, "Pixel", True, "blue", 1),
        matches.ScoreRow(ADA, "Ada", False, "blue", 1, False, 1010, 5),
    ]
    for room, key in ((1, ""), (50, ""), (50, "key"), (51, "")):
        match = matches.Match("toy", room, NOW, rows, "red", rated=room != 1)
        do(matches.record, match, key, "é", bytes(range(256)) * 100)
    do(built.arrange, 1, "Den", "link", "key")
    do(matches.unrate, 4)
    for key in ("", "key", ODD):
        do(matches.latest, None, key, None)
        do(matches.latest, 50, key, BIG)
        do(matches.by_id, 1, key)
    do(matches.by_id_alone, 1)
    do(matches.last_of_room, 50)
    do(matches.of_player, ADA)
    do(recordings.seal, 1, "seal")
    do(recordings.seal_of, 1)
    for start in (0, 25_590, BIG):
        do(recordings.read_unchanged, 1, 25_600, start, 100)
    for player, value in ((ADA, 5), (BO, 5), (CY, 1), (CY, 0)):
        do(writes.PostToBoard("toy", "day", player, value, NOW - player).apply)
    for player in (ADA, None):
        do(boards.ranking, "toy", "day", player)


def _ratings(do):
    for player in (ADA, BO, CY, DI, ADA):
        do(ratings.save, player, "toy", ratings.Rating(25.1, 25 / 3, player // 2, 9, 1, player, 3))
    do(ratings.delete, BO, "toy")
    do(ratings.relist, 1, 1)
    do(ratings.leaders, "toy", 0)
    do(ratings.courses, ADA)
    met = [rivals.Rival(n, "", NOW - n // 3, 1) for n in range(rivals.KEPT + 2)]
    for some in (met, met[:1], []):
        do(rivals.save, ADA, "toy", some)
    do(rivals.unmeet, ADA, "toy", [BO], NOW)
    do(rivals.of_player, ADA, "toy")
    do(rating_steps.save, 2, {ADA: rating_steps.Step(0.1, -0.1, True, [DI])})
    do(rating_steps.take, 2)


def _lobby(do):
    for player, place in ((BO, 0), (ADA, 0), (BO, 1), (CY, 2)):
        do(writes.SetTeam(player, "key", "toy", place).apply)
        do(queues.SetQueuePlace(player, "toy", BO, NOW).apply)
    do(writes.SetTeam(CY).apply)
    do(queues.SetQueuePlace(CY).apply)
    do(teams.load)
    do(queues.load)


def _tournaments(do):
    head = {"name": ODD, "state": "over", "game": "toy", "format": "swiss", "teams": 2}
    parts = [tournaments.Part(ADA, True, "Reds", True), tournaments.Part(BO, True)]
    listed = tournaments.SaveTournament(7, 1, "{}", head, ["", ""], None, True, ["7.1"], parts, 0)
    result = fixtures.FixtureResult("7.1", None, [1, 2], [True, False])
    for fixture in ("7.1", "7.1", "7.2", "70.1"):
        do(fixtures.record, replace(result, fixture=fixture), 2)
    do(tournaments.last_id)
    do(replace(listed, parts=None).apply)
    do(replace(listed, ended_at=NOW, busy=False).apply)
    do(replace(listed, id=9, keys=["play", "watch"], parts=[]).apply)
    do(fixtures.results, ["7.1", "7.2", "70.1"])
    do(tournaments.last_id)
    do(tournaments.current, 0)
    for key in (None, "watch", ODD):
        do(tournaments.load, 9, key)
    do(tournaments.load, 7, "")
    for only_listed in (False, True):
        do(tournaments.heads, None, only_listed)
    do(tournaments.wins, ADA)
    do(tournaments.erased, ["Cy"], str.lower, NOW)
    for content in ({}, head):
        do(tournaments.save_deal, 7, "deal", content)
        do(fixtures.begin_deal, "deal")
    do(tournaments.deal, "deal")
    do(fixtures.seal, 2, "deal")
    do(fixtures.is_sealed, 2)
    do(fixtures.end_deal, "deal")
    do(tournaments.drop_deal, "deal")
    do(fixtures.delay, 2, LATER)
    do(fixtures.is_delayed, 2, NOW)
    do(tournaments.drop_schedule, do(tournaments.add_schedule, 1, "{}"))
    do(tournaments.SaveSchedule(do(tournaments.add_schedule, 1, "{}"), "[]").apply)
    do(tournaments.schedules, 1)


def _sanctions(do):
    ban = bans.Ban("", DI, None, "Dil again", ("d",))
    ranges = [bans.Ban(f"192.0.2.{n}", None, LATER, "as Dil", origin=DI) for n in (1, 2)]
    for one in (ban, replace(ban, player=CY), *ranges, ban):
        do(writes.SetBan(one, True).apply)
    do(boards.ranking, "toy", "day", None)
    for one in (replace(ban, player=CY), ranges[0]):
        do(writes.SetBan(one, False).apply)
    do(bans.load)
    do(ratings.leaders, "toy", 0)
    for player in (DI, ADA):
        do(mutes.SetMute(player, mutes.Mute(player, NOW, "Dil", ("d",), (ED,))).apply)
        do(notices.SetNotices(player, [notices.Waiting(NOW, "warn", x) for x in "ba"]).apply)
    do(mutes.load)
    do(notices.load)
    for mode, pace in (("slow", 1), ("slow", 2), ("shut", 0)):
        do(raid.SetMeasure(mode, raid.Measure(mode, None, pace, "")).apply)
    do(raid.SetMeasure("shut", None).apply)
    do(raid.load)
    for actor, action in ((None, "ban"), (ED, "resolve"), (BIG, "warn")):
        do(audit.AddEntry(audit.Entry(NOW, actor, action, DI, "", "Dil", None), "").apply)
    do(audit.page, 0, None, None, None, None)
    do(audit.page, 1, DI, ED, "resolve", BIG)


def _reports(do):
    evidence = [reports.Quote(4, NOW, reports.PRIVATE, DI, ODD)]
    for player, reporter in ((DI, BO), (DI, ADA), (DI, ADA), (ED, ADA), (CY, BO)):
        target = reports.Target(player, "", evidence, 0, f"Dil's {reporter}")
        do(reports.file, target, reporter, "spam", "Dil did", NOW, 10)
    do(reports.open_by_role)
    for message in (4, 5):
        do(reports.is_reported, message, DI)
    do(reports.resolve, 1, 1, None, "upheld", ED, "Dil it was", NOW)
    do(reports.resolve, 1, None, CY, "dismissed", None, "", NOW)
    for closed, player in ((False, None), (True, None), (False, DI)):
        do(reports.page, 2, closed, player, None)
    do(reports.whole, 1, 1)


def _checkpoints(do):
    save = checkpoints.SaveCheckpoints
    snapshots = [(1, b'{"game": "toy"}'), (2, b"\xff\0"), (3, b"")]
    do(save([], snapshots, [(1, b"b"), (1, b"a"), (2, b"c")], [(1, 0, b"x"), (2, 0, b"y")]).apply)
    do(save([3], snapshots[1:2], [], [(1, 1, b"z"), (2, 0, b"w")]).apply)
    for room, cause in ((2, "old"), (1, "old"), (2, "new")):
        do(waiting.add, room, cause)
    fresh = do(waiting.make_way, 1)
    do(waiting.listing)
    do(waiting.end, fresh)
    *_, last = do(checkpoints.load)
    do(erasures.replace_checkpoint, last, replace(last, steps=[b"d"]))
    for waiting_only in (False, True):
        do(erasures.checkpointed_rooms, waiting_only)
    for room in (fresh, None):
        do(waiting.discard, room)


def _batches(do):
    def errors_only(db, batch):
        return [isinstance(one, Exception) or one for one in batches.apply(db, batch)]

    good, bad = writes.Advance(BO, "toy", "x"), writes.SetCounter(404, "red", 1)
    result = SaveResult(matches.Match("toy", 52, NOW, []), "", None, None)
    for serial in (1, 1, 2, 1):
        do(errors_only, batches.Batch("writer", serial, [good, bad, result]))


def _exports(do):
    def page(db, section, player):
        """Only a section that has pages has an order."""
        rows, after = exports.page(db, section, player, exports.START)
        return rows if exports.SECTIONS[section].paged else sorted(rows), after

    for player in (ADA, CY, DI):
        for section in exports.SECTIONS:
            do(page, section, player)


def _erasures(do):
    do(erasures.note, 1, [(DI, "Dil"), (DI, "Dil"), (ADA, "Ada")], False)
    do(players.delete_owner, b"Dil", LATER)
    do(writes.DeletePlayer(8).apply)
    do(players.last_id)
    do(erasures.deleted_among, [(DI, "Dil"), (ADA, "Ada")])
    match = do(erasures.next_match)
    do(erasures.note_read, match, [], {"Bo": "bo", "Gone": "gone"})
    job = do(erasures.job, match)
    for recording in (b"less", None):
        do(erasures.finish_job, replace(job, log="", recording=recording))
    do(erasures.finish_deletions, do(erasures.deletions))
    do(erasures.drop_old_copies)


def _pruning(do):
    do(lambda db: pruning.used_bytes(db) > 0)
    do(pruning.recordings, 0, 30_000)
    do(pruning.logs, 2)
    do(pruning.guests, 0, LATER, LATER, {7})
    for rated in (False, True):
        do(pruning.matches, rated, 1)
    for time in (0, LATER):
        for prune in (pruning.traces, pruning.notices, pruning.resting_names, pruning.audit):
            do(prune, time)
        for prune in (pruning.board_entries, pruning.friend_requests):
            do(prune, time)
        for prune in (pruning.messages, pruning.tournaments, lines.prune, reports.prune):
            do(prune, time, 1)
