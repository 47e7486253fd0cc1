ALTER TABLE matches ADD COLUMN aborted INTEGER NOT NULL DEFAULT 0;

-- The matches and the rivals that count towards the leaderboard. listed says that both are enough,
-- and is set at each start, by the settings.
ALTER TABLE ratings ADD COLUMN counted INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN rivals INTEGER NOT NULL DEFAULT 0;
ALTER TABLE ratings ADD COLUMN listed INTEGER NOT NULL DEFAULT 0;
DROP INDEX ratings_by_rank;
CREATE INDEX ratings_by_rank ON ratings (game, listed, points DESC, player);

-- A player's latest rivals, who stay here when their own accounts are deleted. They have met
-- `meetings` times `since` then. place is equal for rivals who were at one address during one run
-- of gamed, and no address can be had from it.
CREATE TABLE rivals (
    player INTEGER NOT NULL REFERENCES players ON DELETE CASCADE,
    game TEXT NOT NULL,
    rival INTEGER NOT NULL,
    place TEXT NOT NULL,
    since REAL NOT NULL,
    meetings INTEGER NOT NULL,
    PRIMARY KEY (player, game, rival)
) STRICT, WITHOUT ROWID;

-- All earlier matches count. So does each rival with whom one was played to its end, and as one
-- more rival each match whose rivals have been deleted, or which has itself been pruned.
CREATE TEMP TABLE met AS
SELECT own.player, game, match, other.player AS rival, finished_at,
    NOT (own.walked_out OR other.walked_out) AS played
FROM matches JOIN scores own ON own.match = id JOIN scores other USING (match)
WHERE rated AND own.player AND other.team != own.team AND NOT other.bot;

INSERT INTO rivals SELECT player, game, rival, '', last, 1 FROM (
    SELECT player, game, rival, max(finished_at) AS last,
        row_number() OVER (PARTITION BY player, game ORDER BY max(finished_at) DESC) AS age
    FROM met WHERE rival AND played GROUP BY player, game, rival
) WHERE age <= 100;

UPDATE ratings SET counted = matches, rivals = matches;
UPDATE ratings SET rivals = min(matches, known + max(0, matches - kept)) FROM (
    SELECT player, game, count(DISTINCT match) AS kept,
        count(DISTINCT iif(played, coalesce(rival, -match), NULL)) AS known
    FROM met GROUP BY player, game
) AS past WHERE (past.player, past.game) = (ratings.player, ratings.game);

DROP TABLE met;
