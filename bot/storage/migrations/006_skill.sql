-- The rating model has changed, so every rating is worked out anew, in the background.
REPLACE INTO stale_ratings (guild_id, variant) SELECT DISTINCT guild_id, variant FROM ratings;

-- The points that a person's choices cost, good gambles aside.
ALTER TABLE results ADD COLUMN lost REAL;
-- 0: not worked out yet. 1: without the chances to win, so with no gamble found. 2: for good.
ALTER TABLE results ADD COLUMN judged INTEGER NOT NULL DEFAULT 0;
CREATE INDEX results_to_judge ON results (judged, variant, game_id) WHERE judged < 2;
CREATE INDEX results_by_skill ON results (guild_id, variant, user_id, finished_at, lost)
    WHERE lost IS NOT NULL AND score IS NOT NULL AND NOT struck AND (counts OR day IS NOT NULL);

-- Written when a game is judged.
CREATE TABLE computer_places (
    game_id INTEGER NOT NULL REFERENCES games,
    seat    INTEGER NOT NULL,
    level   TEXT NOT NULL,
    place   INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
