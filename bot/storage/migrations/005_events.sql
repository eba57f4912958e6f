-- An event is one seed that many games of one seat share: a day's game, or one game of a party.

CREATE TABLE parties (
    id         INTEGER PRIMARY KEY, -- of the interaction that opened it
    host_id    INTEGER NOT NULL,
    channel_id INTEGER NOT NULL,
    chat       TEXT,
    language   TEXT NOT NULL,
    games      INTEGER NOT NULL,
    minutes    INTEGER NOT NULL,
    message_id INTEGER
);
CREATE INDEX parties_by_host ON parties (host_id);
CREATE INDEX parties_by_channel ON parties (channel_id);

CREATE TABLE events (
    id        INTEGER PRIMARY KEY,
    guild_id  INTEGER NOT NULL,
    variant   TEXT NOT NULL,
    secret    BLOB NOT NULL,
    salt      TEXT NOT NULL,
    opened_at REAL NOT NULL, -- these two leave out downtime for a party, but not for a day
    closes_at REAL NOT NULL,
    day       TEXT,
    par       INTEGER,
    party_id  INTEGER REFERENCES parties,
    number    INTEGER NOT NULL DEFAULT 1,
    over      INTEGER NOT NULL DEFAULT 0, -- all its games are closed
    announced INTEGER NOT NULL DEFAULT 0, -- and its chat has been told, as far as it can be
    UNIQUE (guild_id, day),
    UNIQUE (party_id, number)
);
CREATE INDEX events_pending ON events (closes_at) WHERE NOT announced;

INSERT INTO events (guild_id, variant, secret, salt, opened_at, closes_at, day, par)
    SELECT guild_id, variant, secret, salt, strftime('%s', day), strftime('%s', day, '+1 day'), day, par
    FROM games WHERE day IS NOT NULL GROUP BY guild_id, day;
UPDATE events SET over = 1, announced = 1 WHERE (day, guild_id) NOT IN (SELECT day, guild_id FROM days);
DROP TABLE days;
-- attempts.day is a party's id and number for one of its games.

ALTER TABLE games ADD COLUMN event_id INTEGER REFERENCES events;
ALTER TABLE games ADD COLUMN total INTEGER;  -- these two for the standings of a party
ALTER TABLE games ADD COLUMN rounds INTEGER;
UPDATE games SET event_id = (SELECT id FROM events WHERE guild_id = games.guild_id AND day = games.day)
    WHERE day IS NOT NULL;
CREATE INDEX games_by_event ON games (event_id, host_id) WHERE event_id IS NOT NULL;

-- results.counts is 2 for a party's game: it is in the statistics, but in no ranking but this one.
CREATE TABLE titles (
    party_id INTEGER NOT NULL REFERENCES parties,
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    won_at   REAL NOT NULL,
    PRIMARY KEY (party_id, user_id)
) WITHOUT ROWID;
CREATE INDEX titles_by_server ON titles (guild_id, variant);
CREATE INDEX titles_by_user ON titles (user_id);

ALTER TABLE servers ADD COLUMN timezone TEXT NOT NULL DEFAULT 'UTC';
ALTER TABLE servers ADD COLUMN channel_id INTEGER; -- where the day's results go
ALTER TABLE servers ADD COLUMN post_failed INTEGER NOT NULL DEFAULT 0;

-- Days that a change of zone cut short or skipped. To miss one breaks no streak.
CREATE TABLE excused_days (
    guild_id INTEGER NOT NULL,
    day      TEXT NOT NULL,
    PRIMARY KEY (guild_id, day)
) WITHOUT ROWID;
