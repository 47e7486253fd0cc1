-- What a player has yet to be told, or to acknowledge.
CREATE TABLE notices (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at REAL NOT NULL,
    reason TEXT NOT NULL,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX notices_by_player ON notices (player);
CREATE INDEX notices_by_age ON notices (at);

-- Bans, mutes and traces name a player by an id that outlasts the account.

-- The addresses, and the hashes of the devices, that a player has lately used.
CREATE TABLE traces (
    player INTEGER NOT NULL,
    kind TEXT NOT NULL, -- address or device
    value TEXT NOT NULL,
    seen_at REAL NOT NULL,
    UNIQUE (player, kind, value)
) STRICT;
CREATE INDEX traces_by_age ON traces (seen_at);

-- devices is a JSON list of hashes, and heirs one of the ids of the guests since made on them.
CREATE TABLE mutes (
    player INTEGER PRIMARY KEY,
    until REAL,
    reason TEXT NOT NULL,
    devices TEXT NOT NULL,
    heirs TEXT NOT NULL
) STRICT;

-- A range's ban may have come with that of a player, its origin. spares is the least role that it
-- lets in.
ALTER TABLE bans RENAME TO old_bans;
CREATE TABLE bans (
    player INTEGER UNIQUE,
    network TEXT UNIQUE,
    until REAL,
    reason TEXT NOT NULL,
    devices TEXT NOT NULL DEFAULT '[]',
    origin INTEGER,
    spares INTEGER NOT NULL DEFAULT 3,
    CHECK ((player IS NULL) != (network IS NULL))
) STRICT;
CREATE INDEX bans_by_origin ON bans (origin);

-- banned is kept by the triggers below, so that a listing's index holds nobody who is.
ALTER TABLE players ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE board_entries ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE built_rooms ADD COLUMN banned INTEGER NOT NULL DEFAULT 0;
ALTER TABLE built_rooms ADD COLUMN unlisted INTEGER NOT NULL DEFAULT 0;

CREATE INDEX players_unbanned ON players (folded_name) WHERE banned = 0;
DROP INDEX ratings_by_rank;
CREATE INDEX ratings_by_rank ON ratings (game, listed, banned, points DESC, player);
DROP INDEX board_entries_by_value;
CREATE INDEX board_entries_by_value ON board_entries (game, board, banned, value, posted_at);
DROP INDEX built_rooms_by_use;
CREATE INDEX built_rooms_by_use ON built_rooms (entry, banned, unlisted, saved_at DESC);

CREATE TRIGGER ban_added AFTER INSERT ON bans BEGIN
    UPDATE players SET banned = 1 WHERE id = new.player;
END;
CREATE TRIGGER ban_removed AFTER DELETE ON bans BEGIN
    UPDATE players SET banned = 0 WHERE id = old.player;
END;
CREATE TRIGGER banned_changed AFTER UPDATE OF banned ON players BEGIN
    UPDATE ratings SET banned = new.banned WHERE player = new.id;
    UPDATE board_entries SET banned = new.banned WHERE player = new.id;
    UPDATE built_rooms SET banned = new.banned WHERE owner = new.id;
END;

INSERT INTO bans (player, network, until, reason) SELECT * FROM old_bans ORDER BY rowid;
DROP TABLE old_bans;

-- What a rated match added to each rating, so that it can be taken back. met is a JSON list of the
-- rivals for whom it counted as a meeting.
CREATE TABLE rating_steps (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player INTEGER NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    won INTEGER NOT NULL,
    met TEXT NOT NULL,
    PRIMARY KEY (match, player)
) STRICT, WITHOUT ROWID;

CREATE TRIGGER match_voided AFTER UPDATE OF rated ON matches BEGIN
    UPDATE totals SET
        rated_matches = rated_matches + new.rated - old.rated,
        unrated_matches = unrated_matches + old.rated - new.rated;
END;
