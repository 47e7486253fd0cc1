-- 0 for a player, 1 for a moderator and 2 for an admin.
ALTER TABLE players ADD COLUMN role INTEGER NOT NULL DEFAULT 0;
CREATE INDEX players_by_role ON players (role) WHERE role;

-- What those with a role have done. People are ids, which outlast their accounts, so a deleted name
-- is not kept. actor is NULL for gamedctl, and player where the action was not on one.
CREATE TABLE audit (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    at REAL NOT NULL,
    actor INTEGER,
    action TEXT NOT NULL,
    player INTEGER,
    subject TEXT NOT NULL,
    reason TEXT NOT NULL,
    until REAL
) STRICT;
CREATE INDEX audit_by_player ON audit (player) WHERE player IS NOT NULL;
CREATE INDEX audit_by_actor ON audit (actor) WHERE actor IS NOT NULL;
CREATE INDEX audit_by_action ON audit (action);
