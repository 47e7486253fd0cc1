-- An argon2 hash, or NULL for a guest.
ALTER TABLE players ADD COLUMN password TEXT;
ALTER TABLE player_keys ADD COLUMN created_at REAL NOT NULL DEFAULT 0;

CREATE TABLE blocks (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    blocked INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    PRIMARY KEY (player, blocked)
) STRICT, WITHOUT ROWID;
CREATE INDEX blocks_by_blocked ON blocks (blocked);

-- mu and sigma are openskill's; points is what people are shown and ranked by.
CREATE TABLE ratings (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    mu REAL NOT NULL,
    sigma REAL NOT NULL,
    points INTEGER NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    PRIMARY KEY (player, game)
) STRICT, WITHOUT ROWID;
CREATE INDEX ratings_by_rank ON ratings (game, points DESC, player);

ALTER TABLE matches ADD COLUMN rated INTEGER NOT NULL DEFAULT 0;
ALTER TABLE scores ADD COLUMN walked_out INTEGER NOT NULL DEFAULT 0;
-- The points after a rated match, and how far they moved.
ALTER TABLE scores ADD COLUMN rating INTEGER;
ALTER TABLE scores ADD COLUMN change INTEGER;

CREATE TABLE recordings (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    saved_at REAL NOT NULL,
    bytes INTEGER NOT NULL,
    file BLOB NOT NULL
) STRICT;
-- Pruning reads this alone, and none of the files.
CREATE INDEX recordings_by_age ON recordings (saved_at, bytes);
