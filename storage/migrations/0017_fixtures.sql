-- How each of a tournament's matches ended, by side. It outlives the match, until it is dropped.
CREATE TABLE fixture_results (
    fixture TEXT PRIMARY KEY,
    match INTEGER NOT NULL,
    winner INTEGER, -- 0 or 1, or NULL
    first_score INTEGER NOT NULL,
    second_score INTEGER NOT NULL,
    first_gave_up INTEGER NOT NULL,
    second_gave_up INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

-- The secret deals that are not over, and the matches whose replays wait for them.
CREATE TABLE secret_deals (deal TEXT PRIMARY KEY) STRICT, WITHOUT ROWID;

CREATE TABLE deal_seals (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    deal TEXT NOT NULL REFERENCES secret_deals ON DELETE CASCADE
) STRICT;
CREATE INDEX deal_seals_by_deal ON deal_seals (deal);
