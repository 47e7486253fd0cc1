-- Oldest code: 21
-- The teams that resigned a match while two or more played on, as a JSON array.
ALTER TABLE matches ADD COLUMN retired TEXT NOT NULL DEFAULT '[]';
