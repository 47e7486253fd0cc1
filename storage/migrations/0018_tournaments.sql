-- `document` is the whole tournament as JSON, in that `format`, and `head` its row in a listing.
-- Neither holds a player's name. One is `busy` while it is open or has a deal to end.
CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    listed INTEGER NOT NULL,
    key TEXT NOT NULL,
    watch_key TEXT NOT NULL,
    busy INTEGER NOT NULL,
    ended_at REAL,
    head TEXT NOT NULL,
    format INTEGER NOT NULL,
    document TEXT NOT NULL
) STRICT;
CREATE INDEX tournaments_busy ON tournaments (id) WHERE busy;
CREATE INDEX tournaments_by_end ON tournaments (ended_at);
CREATE INDEX tournaments_listed ON tournaments (id) WHERE listed AND ended_at IS NOT NULL;

-- A fixture's id begins with its tournament's and a dot, and the slash sorts next.
CREATE TRIGGER tournaments_drop_results AFTER DELETE ON tournaments BEGIN
    DELETE FROM fixture_results WHERE fixture > old.id || '.' AND fixture < old.id || '/';
END;

-- Whom each names. `team` is NULL for a director who does not play, and empty for one who is alone.
CREATE TABLE tournament_players (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    directs INTEGER NOT NULL,
    team TEXT,
    PRIMARY KEY (player, tournament)
) STRICT, WITHOUT ROWID;
CREATE INDEX tournament_players_by_tournament ON tournament_players (tournament);

-- These outlive their tournaments.
CREATE TABLE tournament_wins (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    tournament INTEGER NOT NULL,
    name TEXT NOT NULL,
    game TEXT NOT NULL,
    format TEXT NOT NULL,
    team TEXT,
    teams INTEGER NOT NULL,
    bot_teams INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    PRIMARY KEY (player, tournament)
) STRICT, WITHOUT ROWID;
CREATE INDEX tournament_wins_by_tournament ON tournament_wins (tournament);

CREATE TABLE tournament_deals (
    deal TEXT PRIMARY KEY,
    tournament INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    content TEXT NOT NULL
) STRICT;
CREATE INDEX tournament_deals_by_tournament ON tournament_deals (tournament);

CREATE TABLE tournament_schedules (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    format INTEGER NOT NULL,
    document TEXT NOT NULL
) STRICT;
