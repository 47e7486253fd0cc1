-- What was played, in a game that has several contests, and each team's score as a JSON object.
ALTER TABLE matches ADD COLUMN title TEXT NOT NULL DEFAULT '';
ALTER TABLE matches ADD COLUMN team_scores TEXT NOT NULL DEFAULT '{}';
