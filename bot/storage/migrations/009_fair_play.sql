-- When people could not play, in wall time. A day that lost much to that breaks no streak.
CREATE TABLE outages (
    guild_id INTEGER NOT NULL, -- 0 for all
    began    REAL NOT NULL,
    ended    REAL NOT NULL,
    PRIMARY KEY (guild_id, began)
) WITHOUT ROWID;

ALTER TABLE games ADD COLUMN called_off INTEGER NOT NULL DEFAULT 0; -- by a moderator
