-- An event keeps what a day and a party's game share: a seed, and whether all its games are closed.

CREATE TABLE daily_games (
    event_id   INTEGER PRIMARY KEY REFERENCES events,
    guild_id   INTEGER NOT NULL,
    day        TEXT NOT NULL,
    par        INTEGER,       -- the perfect player's score with its dice
    opened_at  REAL NOT NULL, -- these two are wall time
    closes_at  REAL NOT NULL,
    message_id INTEGER,       -- of its results
    UNIQUE (guild_id, day)
);
INSERT INTO daily_games
    SELECT id, guild_id, day, par, opened_at, closes_at, NULL FROM events WHERE day IS NOT NULL;

CREATE TABLE party_games (
    event_id INTEGER PRIMARY KEY REFERENCES events,
    party_id INTEGER NOT NULL REFERENCES parties,
    number   INTEGER NOT NULL,
    ends_at  REAL NOT NULL, -- like games.turn_at, it leaves out downtime
    UNIQUE (party_id, number)
);
INSERT INTO party_games SELECT id, party_id, number, closes_at FROM events WHERE party_id IS NOT NULL;

-- Who has begun an event, as a hash keyed by its secret: deleting one's data must not buy a second
-- attempt. Old marks do not name their server, so they go with the last day of their date to close.
CREATE TABLE new_attempts (mark BLOB PRIMARY KEY, event_id INTEGER NOT NULL) WITHOUT ROWID;
INSERT OR IGNORE INTO new_attempts
    SELECT mark, id FROM attempts JOIN (
        SELECT id, coalesce(day, party_id || '/' || number) AS name, max(closes_at)
        FROM events WHERE NOT over GROUP BY name
    ) ON name = attempts.day;
DROP TABLE attempts;
ALTER TABLE new_attempts RENAME TO attempts;
CREATE INDEX attempts_by_event ON attempts (event_id);

-- What was not announced yet becomes jobs.
INSERT INTO jobs (kind, key)
    SELECT CASE WHEN day IS NULL THEN 'close_party_game' ELSE 'close_day' END, '[' || id || ']'
    FROM events WHERE NOT over;
INSERT INTO jobs (kind, key)
    SELECT 'post_day', '[' || id || ']' FROM events
    WHERE over AND NOT announced AND day IS NOT NULL AND id IN (SELECT event_id FROM games);
INSERT INTO jobs (kind, key)
    SELECT DISTINCT 'show', '["party", ' || party_id || ']' FROM events
    WHERE NOT announced AND party_id IS NOT NULL;
INSERT INTO jobs (kind, key)
    SELECT 'show_first', '["party", ' || party_id || ', ""]' FROM events
    JOIN parties ON parties.id = party_id WHERE NOT over AND message_id IS NULL;
INSERT INTO jobs (kind, key)
    SELECT 'call_to_party', '[' || next.id || ']' FROM events AS next JOIN events AS last
        ON last.party_id = next.party_id AND last.number = next.number - 1
    WHERE NOT last.announced;

CREATE TABLE new_events (
    id       INTEGER PRIMARY KEY,
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    secret   BLOB NOT NULL,
    salt     TEXT NOT NULL,
    over     INTEGER NOT NULL DEFAULT 0
);
INSERT INTO new_events SELECT id, guild_id, variant, secret, salt, over FROM events;
DROP TABLE events;
ALTER TABLE new_events RENAME TO events;
CREATE INDEX events_running ON events (id) WHERE NOT over;
