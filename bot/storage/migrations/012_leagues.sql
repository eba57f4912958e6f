CREATE TABLE leagues (
    guild_id   INTEGER PRIMARY KEY,
    weekday    INTEGER NOT NULL, -- Monday is 0
    minute     INTEGER NOT NULL, -- of the day, in the server's zone
    channel_id INTEGER NOT NULL,
    language   TEXT NOT NULL,    -- unless the server has one
    variant    TEXT,             -- NULL follows the server's default
    games      INTEGER NOT NULL,
    minutes    INTEGER,
    ping_id    INTEGER,          -- two roles: to ping, and for the champion
    role_id    INTEGER,
    stopped    INTEGER NOT NULL,
    role_fault TEXT
);

-- A league that runs has one upcoming night. Once it opens, it is the party with the same id.
CREATE TABLE nights (
    id              INTEGER PRIMARY KEY,
    guild_id        INTEGER NOT NULL,
    channel_id      INTEGER NOT NULL,
    starts_at       REAL NOT NULL, -- wall time
    day             TEXT NOT NULL, -- in the server's zone
    state           TEXT NOT NULL,
    skipped         INTEGER NOT NULL,
    announced       INTEGER NOT NULL,
    announcement_id INTEGER,       -- three messages: before it,
    replaced_id     INTEGER,       -- its standings, in whose place the podium is sent,
    table_id        INTEGER        -- and the month's table after it
);
CREATE INDEX nights_by_server ON nights (guild_id, day);
ALTER TABLE parties ADD COLUMN starts_at REAL; -- a night's

CREATE TABLE reminders (
    night_id INTEGER NOT NULL REFERENCES nights,
    user_id  INTEGER NOT NULL,
    PRIMARY KEY (night_id, user_id)
) WITHOUT ROWID;
CREATE INDEX reminders_by_user ON reminders (user_id);

CREATE TABLE months (
    id         INTEGER PRIMARY KEY,
    guild_id   INTEGER NOT NULL,
    first_day  TEXT NOT NULL,
    closed     INTEGER NOT NULL DEFAULT 0,
    channel_id INTEGER, -- where its champion is crowned, if anywhere
    message_id INTEGER,
    UNIQUE (guild_id, first_day)
);

-- Each month's table, for the rankings. It is written anew from the nights' games when they change.
CREATE TABLE league_points (
    guild_id  INTEGER NOT NULL,
    first_day TEXT NOT NULL,
    user_id   INTEGER NOT NULL,
    place     INTEGER NOT NULL,
    points    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, first_day, user_id)
) WITHOUT ROWID;
CREATE INDEX league_points_by_user ON league_points (user_id);

-- To whom the bot has given a role. It takes a role from nobody else.
CREATE TABLE role_holders (
    guild_id INTEGER NOT NULL,
    role_id  INTEGER NOT NULL,
    user_id  INTEGER NOT NULL,
    given    INTEGER NOT NULL,           -- 0 while the call is under way
    erased   INTEGER NOT NULL DEFAULT 0, -- the row goes after one try to take the role back
    PRIMARY KEY (guild_id, role_id, user_id)
) WITHOUT ROWID;
