-- Rooms that players have built. blueprint is the game's own JSON, with its own version inside.
CREATE TABLE built_rooms (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    owner INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    entry TEXT NOT NULL, -- everyone, link or friends
    key TEXT NOT NULL, -- empty when anyone may enter
    saved_at REAL NOT NULL,
    blueprint BLOB NOT NULL
) STRICT;
CREATE INDEX built_rooms_by_owner ON built_rooms (owner);
CREATE INDEX built_rooms_by_use ON built_rooms (entry, saved_at DESC);

CREATE TABLE room_friends (
    room INTEGER NOT NULL REFERENCES built_rooms ON DELETE CASCADE,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    builder INTEGER NOT NULL,
    PRIMARY KEY (room, player)
) STRICT, WITHOUT ROWID;
CREATE INDEX room_friends_by_player ON room_friends (player);
