-- The last player, whose win is safe, is filling their card.
ALTER TABLE games ADD COLUMN plays_on INTEGER NOT NULL DEFAULT 0;
-- A board that names the time of the forfeit has reached the chat.
ALTER TABLE games ADD COLUMN warned INTEGER NOT NULL DEFAULT 0;
-- When the player on turn first moved after its deadline.
ALTER TABLE games ADD COLUMN returned_at REAL NOT NULL DEFAULT 0;
-- Version 1 did not note whether its warning arrived, so these games get theirs again.
UPDATE games SET overdue = 0, due_at = 0 WHERE phase = 'playing' AND overdue;

ALTER TABLE guests ADD COLUMN name TEXT NOT NULL DEFAULT '';

-- For how long a server could not play while others could. Its games' turn_at and active_at leave
-- that out too; due_at does not.
CREATE TABLE lost_time (guild_id INTEGER PRIMARY KEY, seconds REAL NOT NULL);

-- A day is forgotten by play time, which a wrong date cannot move.
ALTER TABLE days ADD COLUMN begun_at REAL NOT NULL DEFAULT 0;
UPDATE days SET begun_at = strftime('%s', day);
