"""Watches each commit from the database's side, with triggers that the nodes know nothing of."""

import json
from collections import defaultdict

from tests.gamed.cluster.schedules.story import BEGAN, ENDED

_TABLES = "checkpoints", "checkpoint_steps", "checkpoint_recordings", "matches"


class Auditor:
    """`stories` are the rooms' as last stored, and `faults` what has been seen to go wrong."""

    def __init__(self, cluster, game):
        self.stories = defaultdict(list)
        self.faults = []
        self._db, self._game = cluster.db, game
        self._written = set()
        self._owners, self._runs = {}, {}
        self._db.create_function("written", 1, self._written.add)
        for table in _TABLES:
            for change, row in ("INSERT", "new"), ("UPDATE", "new"), ("DELETE", "old"):
                self._db.execute(
                    f"CREATE TEMP TRIGGER {table}_{change} AFTER {change} ON {table}"
                    f" BEGIN SELECT written({row}.room); END"
                )
        cluster.watch = self._watch

    def _watch(self, node, transaction):
        # Before it joins, a process may store what the last of its name left unsaved.
        writer = self._runs[node.name] = node.core.run.mesh.lease.run or self._runs.get(node.name)

        def watched(db):
            self._written.clear()
            result = transaction(db)
            before, self._owners = self._owners, dict(db.execute("SELECT room, run FROM owners"))
            for room in self._written:
                # A room's first checkpoint may come with the row that names its owner.
                if (owner := before.get(room) or self._owners.get(room)) != writer:
                    self._check_unowned(room, owner, writer)
                self._check_story(room)
            return result

        return watched

    def _check_unowned(self, room, owner, writer):
        """A room may open and close within one transaction."""
        if owner or room in self.stories:
            self.faults.append(f"run {writer} wrote room {room}, whose owner is {owner}")

    def _check_story(self, room):
        before, one = self.stories[room], (room,)
        (results,) = self._db.execute("SELECT count(*) FROM matches WHERE room = ?", one).fetchone()
        if row := self._db.execute(
            "SELECT snapshot FROM checkpoints WHERE room = ?", one
        ).fetchone():
            story = json.loads(row[0])["state"]["story"]
        elif (logic := self._game.latest[room]).table.charter.standing:
            story = before = []  # It is empty, and may be made afresh.
        else:
            story = logic.story
            if logic.playing and logic.table.seats:
                self.faults.append(f"room {room} has gone, with its match and its players")
        self.stories[room] = list(story)
        moves = [line for line in story if line not in (BEGAN, ENDED)]
        if story[: len(before)] != before:
            self.faults.append(f"room {room} went back from {before} to {story}")
        if len(set(moves)) < len(moves):
            self.faults.append(f"room {room} had a move twice: {story}")
        if results != story.count(ENDED):
            self.faults.append(f"room {room} has {results} results for {story}")
