-- Each live room, as JSON.
CREATE TABLE checkpoints (
    room INTEGER PRIMARY KEY,
    snapshot BLOB NOT NULL
) STRICT;

-- What has happened in a room since its snapshot, as JSON, in order of rowid.
CREATE TABLE checkpoint_steps (
    room INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    steps BLOB NOT NULL
) STRICT;
CREATE INDEX checkpoint_steps_by_room ON checkpoint_steps (room);

-- The recording of its match so far. start is a part's place in that file.
CREATE TABLE checkpoint_recordings (
    room INTEGER NOT NULL REFERENCES checkpoints ON DELETE CASCADE,
    start INTEGER NOT NULL,
    part BLOB NOT NULL,
    UNIQUE (room, start)
) STRICT;

-- Checkpoints that could not be read, kept for whoever wants to find out why.
CREATE TABLE unreadable_checkpoints (
    room INTEGER NOT NULL,
    cause TEXT NOT NULL,
    snapshot BLOB NOT NULL,
    steps BLOB NOT NULL,
    recording BLOB NOT NULL
) STRICT;

-- The lobby's teams. A team's captain has place 0.
CREATE TABLE team_members (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    team_key TEXT NOT NULL,
    game TEXT NOT NULL,
    place INTEGER NOT NULL
) STRICT;

-- Of a player or of a range of addresses. until is NULL for a ban with no end.
CREATE TABLE bans (
    player INTEGER UNIQUE REFERENCES players ON DELETE CASCADE,
    network TEXT UNIQUE,
    until REAL,
    reason TEXT NOT NULL,
    CHECK ((player IS NULL) != (network IS NULL))
) STRICT;
