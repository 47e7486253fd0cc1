-- What a name looks like. It is not unique, since players from before the rule keep their names.
ALTER TABLE players ADD COLUMN skeleton TEXT;
CREATE INDEX players_by_skeleton ON players (skeleton);

-- One row: the version of the tables that made the skeletons, and the id that they have reached.
CREATE TABLE skeleton_progress (version TEXT NOT NULL, reached INTEGER NOT NULL) STRICT;
INSERT INTO skeleton_progress VALUES ('', 0);

-- Freed names that nobody else may take yet, as hashes. player outlasts the account.
CREATE TABLE resting_names (
    name_hash BLOB PRIMARY KEY,
    skeleton_hash BLOB NOT NULL,
    player INTEGER NOT NULL,
    until REAL NOT NULL
) STRICT, WITHOUT ROWID;
CREATE INDEX resting_names_by_skeleton ON resting_names (skeleton_hash);
CREATE INDEX resting_names_by_end ON resting_names (until);

-- One row for each renaming. imposed says that it was not the player's own doing.
CREATE TABLE former_names (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    name TEXT NOT NULL,
    until REAL NOT NULL,
    imposed INTEGER NOT NULL
) STRICT;
CREATE INDEX former_names_by_player ON former_names (player);

-- The hash of a player's recovery code, or NULL.
ALTER TABLE players ADD COLUMN recovery BLOB;
CREATE UNIQUE INDEX players_by_recovery ON players (recovery) WHERE recovery IS NOT NULL;
