-- What a player has yet to be told, or to acknowledge.
CREATE TABLE notices (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    at REAL NOT NULL,
    reason TEXT NOT NULL,
    detail TEXT NOT NULL
) STRICT;
CREATE INDEX notices_by_player ON notices (player);
CREATE INDEX notices_by_age ON notices (at);
