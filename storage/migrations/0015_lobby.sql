-- The team that resigned or aborted a match, and stayed in its room.
ALTER TABLE matches ADD COLUMN conceded TEXT;

-- Who waits in a queue. Those who wait together have the id of the first of them as `party`.
CREATE TABLE queue_places (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    party INTEGER NOT NULL,
    since REAL NOT NULL
) STRICT;
