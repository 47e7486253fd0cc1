-- The last batch of writes that each run of gamed committed, so that none is applied twice.
-- answers is a JSON list, with what each of its writes gave.
CREATE TABLE receipts (
    writer TEXT NOT NULL UNIQUE,
    serial INTEGER NOT NULL,
    answers TEXT NOT NULL
) STRICT;
