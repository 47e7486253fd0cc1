-- When the replay of a match opens, if its tournament is shown with a delay.
CREATE TABLE delayed_replays (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    opens_at REAL NOT NULL
) STRICT;
