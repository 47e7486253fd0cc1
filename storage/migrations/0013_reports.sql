-- People are ids here, which outlast their accounts: deleting one hides no evidence, and leaves no name.

-- Recent chat in channels, rooms and teams. hearers is a JSON list, or NULL where anyone could read it.
CREATE TABLE chat_lines (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    place TEXT NOT NULL,
    author INTEGER NOT NULL,
    text TEXT NOT NULL,
    hearers TEXT,
    removed INTEGER NOT NULL
) STRICT;

-- One for each target: a player, or with a room that is not 0, a room that they built.
-- outcome is NULL while it is open, and resolver is NULL for gamedctl.
CREATE TABLE reports (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    player INTEGER NOT NULL,
    room INTEGER NOT NULL,
    opened_at REAL NOT NULL,
    changed_at REAL NOT NULL,
    outcome TEXT,
    resolver INTEGER,
    note TEXT NOT NULL DEFAULT ''
) STRICT;
CREATE UNIQUE INDEX open_reports_by_target ON reports (player, room) WHERE outcome IS NULL;
CREATE INDEX open_reports ON reports (id) WHERE outcome IS NULL;
CREATE INDEX closed_reports ON reports (id) WHERE outcome IS NOT NULL;
CREATE INDEX reports_by_player ON reports (player);
CREATE INDEX reports_by_age ON reports (changed_at);

-- What one reporter sent. subject tells their complaints apart, and evidence is a JSON list of lines.
CREATE TABLE complaints (
    report INTEGER NOT NULL REFERENCES reports ON DELETE CASCADE,
    reporter INTEGER NOT NULL,
    subject TEXT NOT NULL,
    at REAL NOT NULL,
    offence TEXT NOT NULL,
    note TEXT NOT NULL,
    room_name TEXT NOT NULL,
    evidence TEXT NOT NULL
) STRICT;
CREATE INDEX complaints_by_report ON complaints (report);

-- The measures against a raid that are on. until is NULL for one with no end.
CREATE TABLE raid_modes (
    mode TEXT PRIMARY KEY,
    until REAL,
    pace_seconds INTEGER NOT NULL,
    reason TEXT NOT NULL
) STRICT;
