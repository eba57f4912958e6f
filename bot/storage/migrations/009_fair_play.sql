-- When people could not play, in wall time. A day that lost much to that breaks no streak.
CREATE TABLE outages (
    guild_id INTEGER NOT NULL, -- 0 for all
    began    REAL NOT NULL,
    ended    REAL NOT NULL,
    PRIMARY KEY (guild_id, began)
) WITHOUT ROWID;

ALTER TABLE games ADD COLUMN called_off INTEGER NOT NULL DEFAULT 0; -- by a moderator

ALTER TABLE daily_games ADD COLUMN posted_in INTEGER; -- the channel of its message
UPDATE daily_games
    SET posted_in = (SELECT channel_id FROM servers WHERE guild_id = daily_games.guild_id)
    WHERE message_id;

-- Points lost to choices are now rounded once, and leave skips out. Where that matters, a game is
-- judged again in the background.
INSERT OR IGNORE INTO jobs (kind, key)
    SELECT DISTINCT 'judge', '[' || game_id || ']' FROM results
    WHERE lost = 0 OR CAST(round(100 * lost) AS INTEGER) % 10 = 5 OR (lost NOT NULL AND EXISTS (
        SELECT 1 FROM moves WHERE moves.game_id = results.game_id AND act = 'skip'
    ));
