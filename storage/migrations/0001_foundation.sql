-- Times are Unix seconds.

CREATE TABLE players (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    folded_name TEXT NOT NULL UNIQUE,
    created_at REAL NOT NULL
) STRICT;

-- Only hashes are kept, so a copy of the database lets nobody log in.
CREATE TABLE player_keys (
    hash BLOB PRIMARY KEY,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE
) STRICT, WITHOUT ROWID;
CREATE INDEX player_keys_by_player ON player_keys (player);

-- What a game remembers of a player, as JSON.
CREATE TABLE profiles (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    profile TEXT NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;

CREATE TABLE achievements (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    progress INTEGER NOT NULL,
    PRIMARY KEY (player, game, name)
) STRICT, WITHOUT ROWID;

CREATE TABLE matches (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    game TEXT NOT NULL,
    room INTEGER NOT NULL,
    room_key TEXT NOT NULL, -- empty for a public room
    finished_at REAL NOT NULL,
    winner TEXT -- a team, or NULL for a draw
) STRICT;
CREATE INDEX matches_by_room ON matches (room);

-- A game's own account of a match, with its own version inside. It may hold secrets.
CREATE TABLE match_logs (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    log TEXT NOT NULL
) STRICT;

CREATE TABLE scores (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    name TEXT NOT NULL,
    bot INTEGER NOT NULL,
    team TEXT NOT NULL,
    score INTEGER NOT NULL
) STRICT;
CREATE INDEX scores_by_match ON scores (match);
CREATE INDEX scores_by_player ON scores (player);

-- One row: the first room id that has never been handed out.
CREATE TABLE room_ids (next INTEGER NOT NULL) STRICT;
INSERT INTO room_ids VALUES (1);

-- A standing room keeps its id, and so its link, from one run to the next.
CREATE TABLE standing_rooms (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    name TEXT NOT NULL,
    UNIQUE (game, name)
) STRICT;

-- Numbers that a standing room keeps, such as its football counters.
CREATE TABLE counters (
    room INTEGER NOT NULL REFERENCES standing_rooms ON DELETE CASCADE,
    name TEXT NOT NULL,
    value INTEGER NOT NULL,
    PRIMARY KEY (room, name)
) STRICT, WITHOUT ROWID;
