-- Oldest code: 21
-- The files that a cluster's nodes share, by their paths in the data folder. serial rises with each
-- change. A file that was removed has an empty digest, so that a node that was away hears of it.
CREATE TABLE files (
    path TEXT PRIMARY KEY,
    serial INTEGER NOT NULL,
    digest TEXT NOT NULL,
    content BLOB NOT NULL
) STRICT;
CREATE INDEX files_by_serial ON files (serial);
