-- A game's boards, such as the times of one day's puzzle. The least value is the best.
CREATE TABLE board_entries (
    game TEXT NOT NULL,
    board TEXT NOT NULL,
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    value INTEGER NOT NULL,
    posted_at REAL NOT NULL,
    UNIQUE (player, game, board)
) STRICT;
CREATE INDEX board_entries_by_value ON board_entries (game, board, value, posted_at);
CREATE INDEX board_entries_by_age ON board_entries (posted_at);

-- A sealed match's recording is served only once its game says that it may be.
CREATE TABLE seals (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE,
    seal TEXT NOT NULL
) STRICT;
