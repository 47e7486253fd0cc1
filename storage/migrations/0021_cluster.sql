-- What nodes share while they run. A single process leaves these empty, and no backup has them.

-- One row. name parts this cluster's channels from another's, and secret marks its tokens.
CREATE TABLE cluster (
    name TEXT NOT NULL,
    secret TEXT NOT NULL,
    last_run INTEGER NOT NULL
) STRICT;

-- A run is one stay of a node in the cluster. Its writes count for as long as it has a row here.
CREATE TABLE nodes (
    run INTEGER PRIMARY KEY,
    name TEXT NOT NULL UNIQUE,
    version TEXT NOT NULL,
    games TEXT NOT NULL,
    coordinator INTEGER NOT NULL DEFAULT 0,
    leaving INTEGER NOT NULL DEFAULT 0
) STRICT;

-- It has been renewed without a break since that time. report is JSON.
CREATE TABLE leases (
    run INTEGER PRIMARY KEY REFERENCES nodes ON DELETE CASCADE,
    since REAL NOT NULL,
    until REAL NOT NULL,
    report TEXT NOT NULL
) STRICT;

-- taking is 0 while a room is open, 1 while it waits to be taken up, and then the number of that
-- taking up. One that was moved has a parcel. tried is a JSON list of the runs that cannot load it.
CREATE TABLE owners (
    room INTEGER PRIMARY KEY,
    run INTEGER NOT NULL REFERENCES nodes ON DELETE CASCADE,
    taking INTEGER NOT NULL,
    parcel TEXT NOT NULL DEFAULT '',
    tried TEXT NOT NULL DEFAULT '[]'
) STRICT;
CREATE INDEX owners_by_run ON owners (run);
CREATE INDEX owners_by_taking ON owners (taking);

-- Who is logged in, for the next coordinator.
CREATE TABLE logins (
    player INTEGER PRIMARY KEY REFERENCES players ON DELETE CASCADE,
    token_hash BLOB NOT NULL,
    key_hash BLOB NOT NULL
) STRICT;
