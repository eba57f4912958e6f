-- The queue of work that follows a commit. A row is written in the commit that causes it, and goes
-- when its work is done. bot/tables/jobs.py lists the kinds.
CREATE TABLE jobs (
    id     INTEGER PRIMARY KEY AUTOINCREMENT, -- a job that is asked for again gets a new one
    kind   TEXT NOT NULL,
    key    TEXT NOT NULL,                     -- the job's fields, as a JSON list
    due_at REAL NOT NULL DEFAULT 0,           -- like games.due_at, but wall time for 'close_day'
    tries  INTEGER NOT NULL DEFAULT 0,
    UNIQUE (kind, key)
);
CREATE INDEX jobs_by_time ON jobs (kind, due_at);

INSERT INTO jobs (kind, key) SELECT 'erase', '[' || pseudonym || ']' FROM erasures;
INSERT INTO jobs (kind, key)
    SELECT 'rerate', '[' || guild_id || ', "' || variant || '"]' FROM stale_ratings;
DROP TABLE stale_ratings;
INSERT INTO jobs (kind, key)
    SELECT 'judge', '[' || game_id || ']' FROM results WHERE judged < 2
    GROUP BY game_id ORDER BY game_id DESC;
DROP INDEX results_to_judge;
