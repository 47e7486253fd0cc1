-- Whose names are in a match's log and recording, and as they were spelt then. Once a player is
-- deleted, the row is a job to do: it lasts until that name has been taken out of both.
CREATE TABLE appearances (
    match INTEGER NOT NULL REFERENCES matches ON DELETE CASCADE,
    player INTEGER REFERENCES players ON DELETE SET NULL,
    name TEXT NOT NULL
) STRICT;
CREATE INDEX appearances_by_match ON appearances (match);
CREATE INDEX appearances_by_player ON appearances (player);

-- Matches whose appearances may be incomplete, until their logs and recordings have been read.
CREATE TABLE unread_matches (
    match INTEGER PRIMARY KEY REFERENCES matches ON DELETE CASCADE
) STRICT;
INSERT INTO unread_matches SELECT match FROM match_logs UNION SELECT match FROM recordings;
INSERT INTO appearances
SELECT match, player, name FROM unread_matches JOIN scores USING (match) WHERE player IS NOT NULL;

-- Deleted players whose names may still be in a checkpoint, or in the write-ahead log. 0 stands
-- for all who were deleted before this table was made.
CREATE TABLE deletions (player INTEGER PRIMARY KEY) STRICT;
INSERT INTO deletions SELECT 0 WHERE EXISTS (SELECT 1 FROM checkpoints);

CREATE TRIGGER log_changed AFTER UPDATE ON match_logs BEGIN
    UPDATE totals SET
        log_bytes = log_bytes + length(CAST(new.log AS BLOB)) - length(CAST(old.log AS BLOB));
END;
CREATE TRIGGER recording_changed AFTER UPDATE ON recordings BEGIN
    UPDATE totals SET recording_bytes = recording_bytes + new.bytes - old.bytes;
END;

-- For a player's export.
CREATE INDEX chat_lines_by_author ON chat_lines (author);
CREATE INDEX complaints_by_reporter ON complaints (reporter);
