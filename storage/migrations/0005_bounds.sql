-- Listings ---------------------------------------------------------------------------------------

CREATE INDEX matches_by_key ON matches (room_key);
CREATE INDEX matches_by_room_and_key ON matches (room, room_key);

-- Whether it is a person's row of a public match.
ALTER TABLE scores ADD COLUMN in_profile INTEGER NOT NULL DEFAULT 0;
UPDATE scores SET in_profile = 1
WHERE player IS NOT NULL AND match IN (SELECT id FROM matches WHERE room_key = '');
CREATE INDEX scores_in_profiles ON scores (player, match) WHERE in_profile;

-- A copy of the room's, so that a friend's latest rooms are found without reading the others.
ALTER TABLE room_friends ADD COLUMN saved_at REAL NOT NULL DEFAULT 0;
UPDATE room_friends SET saved_at = coalesce((SELECT saved_at FROM built_rooms WHERE id = room), 0);
DROP INDEX room_friends_by_player;
CREATE INDEX room_friends_by_player ON room_friends (player, saved_at DESC);

-- Pruning ----------------------------------------------------------------------------------------

-- When a guest was last here, to within a day.
ALTER TABLE players ADD COLUMN seen_at REAL NOT NULL DEFAULT 0;
UPDATE players SET seen_at = unixepoch();

CREATE INDEX matches_by_rated ON matches (rated);
CREATE INDEX bans_by_end ON bans (until);
DROP INDEX recordings_by_age;
CREATE INDEX recordings_by_age ON recordings (saved_at);

-- One row, kept by the triggers below, so that nothing has to be counted.
CREATE TABLE totals (
    rated_matches INTEGER NOT NULL,
    unrated_matches INTEGER NOT NULL,
    log_bytes INTEGER NOT NULL,
    recording_bytes INTEGER NOT NULL
) STRICT;
INSERT INTO totals VALUES (
    (SELECT count(*) FROM matches WHERE rated),
    (SELECT count(*) FROM matches WHERE NOT rated),
    (SELECT coalesce(sum(length(CAST(log AS BLOB))), 0) FROM match_logs),
    (SELECT coalesce(sum(bytes), 0) FROM recordings)
);

CREATE TRIGGER match_added AFTER INSERT ON matches BEGIN
    UPDATE totals SET
        rated_matches = rated_matches + new.rated,
        unrated_matches = unrated_matches + (NOT new.rated);
END;
CREATE TRIGGER match_removed AFTER DELETE ON matches BEGIN
    UPDATE totals SET
        rated_matches = rated_matches - old.rated,
        unrated_matches = unrated_matches - (NOT old.rated);
END;
CREATE TRIGGER log_added AFTER INSERT ON match_logs BEGIN
    UPDATE totals SET log_bytes = log_bytes + length(CAST(new.log AS BLOB));
END;
CREATE TRIGGER log_removed AFTER DELETE ON match_logs BEGIN
    UPDATE totals SET log_bytes = log_bytes - length(CAST(old.log AS BLOB));
END;
CREATE TRIGGER recording_added AFTER INSERT ON recordings BEGIN
    UPDATE totals SET recording_bytes = recording_bytes + new.bytes;
END;
CREATE TRIGGER recording_removed AFTER DELETE ON recordings BEGIN
    UPDATE totals SET recording_bytes = recording_bytes - old.bytes;
END;

-- Waiting checkpoints ----------------------------------------------------------------------------

-- The checkpoints that the last start could not load. The lowest place has waited longest.
CREATE TABLE waiting_checkpoints (
    place INTEGER PRIMARY KEY,
    room INTEGER NOT NULL UNIQUE REFERENCES checkpoints ON DELETE CASCADE,
    cause TEXT NOT NULL
) STRICT;

-- The unreadable ones join them, under a fresh id if their own may have been used since.
UPDATE unreadable_checkpoints SET room = (SELECT next FROM room_ids) + rowid - 1
WHERE room IN (
    SELECT room FROM checkpoints
    UNION SELECT id FROM standing_rooms
    UNION SELECT id FROM built_rooms
    UNION SELECT room FROM unreadable_checkpoints GROUP BY room HAVING count(*) > 1
);
UPDATE room_ids SET next = next + (SELECT coalesce(max(rowid), 0) FROM unreadable_checkpoints);

INSERT INTO checkpoints SELECT room, snapshot FROM unreadable_checkpoints;
INSERT INTO waiting_checkpoints SELECT rowid, room, cause FROM unreadable_checkpoints;
INSERT INTO checkpoint_recordings
SELECT room, 0, recording FROM unreadable_checkpoints WHERE length(recording);

-- Their steps were joined by line feeds.
WITH RECURSIVE lines (room, line, rest) AS (
    SELECT room, x'', CAST(steps || x'0a' AS BLOB) FROM unreadable_checkpoints
    UNION ALL
    SELECT room, substr(rest, 1, instr(rest, x'0a') - 1), substr(rest, instr(rest, x'0a') + 1)
    FROM lines WHERE length(rest)
)
INSERT INTO checkpoint_steps SELECT room, line FROM lines WHERE length(line);

DROP TABLE unreadable_checkpoints;
