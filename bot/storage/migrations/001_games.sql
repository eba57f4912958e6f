-- Times are seconds since 1970. Those that set deadlines (turn_at, active_at, due_at) leave out
-- the bot's downtime, which `facts` adds up. Dice are five digits; `held` and `kept` have one
-- bit per die. A negative user id is a pseudonym. Variants and rows are not constrained here,
-- so that a new one needs no migration.

CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;

CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, language TEXT, variant TEXT, pace TEXT);

CREATE TABLE games (
    id          INTEGER PRIMARY KEY, -- of the interaction that opened it
    kind        TEXT NOT NULL CHECK (kind IN ('table', 'solo', 'daily')),
    phase       TEXT NOT NULL
                CHECK (phase IN ('lobby', 'playing', 'finished', 'cancelled', 'expired', 'ended')),
    variant     TEXT NOT NULL,
    pace        TEXT NOT NULL CHECK (pace IN ('live', 'relaxed')),
    language    TEXT NOT NULL,
    guild_id    INTEGER,
    channel_id  INTEGER CHECK ((channel_id IS NOT NULL) = (kind = 'table')),
    host_id     INTEGER NOT NULL,
    secret      BLOB NOT NULL,
    salt        TEXT,
    day         TEXT CHECK ((day IS NOT NULL) = (kind = 'daily')),
    par         INTEGER, -- the perfect player's score with a daily game's dice
    hinted      INTEGER NOT NULL,
    shared      INTEGER NOT NULL,
    held        INTEGER NOT NULL CHECK (held BETWEEN 0 AND 31),
    overdue     INTEGER NOT NULL,
    reminded    INTEGER NOT NULL,
    turn_at     REAL NOT NULL,
    active_at   REAL NOT NULL,
    rerolled_at REAL NOT NULL,
    due_at      REAL,
    board_id    INTEGER,
    reminder_id INTEGER
);
CREATE UNIQUE INDEX one_table_per_channel ON games (channel_id)
    WHERE phase IN ('lobby', 'playing') AND channel_id IS NOT NULL;
CREATE INDEX games_by_deadline ON games (due_at) WHERE due_at IS NOT NULL;

CREATE TABLE seats (
    game_id  INTEGER NOT NULL REFERENCES games,
    seat     INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 4),
    user_id  INTEGER,
    name     TEXT NOT NULL,
    username TEXT NOT NULL,
    computer TEXT CHECK ((computer IS NULL) != (user_id IS NULL)),
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE UNIQUE INDEX seats_by_user ON seats (user_id, game_id);

-- Whom a lobby's host has reserved seats for, or removed. Emptied when the lobby ends.
CREATE TABLE guests (
    game_id INTEGER NOT NULL REFERENCES games,
    user_id INTEGER NOT NULL,
    welcome INTEGER NOT NULL,
    PRIMARY KEY (game_id, user_id)
) WITHOUT ROWID;

CREATE TABLE moves (
    game_id INTEGER NOT NULL REFERENCES games,
    number  INTEGER NOT NULL,
    act     TEXT NOT NULL CHECK (act IN ('roll', 'score', 'skip', 'leave', 'forfeit', 'abandon')),
    seat    INTEGER NOT NULL,
    round   INTEGER NOT NULL,
    roll    INTEGER NOT NULL CHECK (roll BETWEEN 0 AND 3),
    dice    TEXT NOT NULL CHECK (dice = '' OR dice GLOB '[1-6][1-6][1-6][1-6][1-6]'),
    kept    INTEGER NOT NULL CHECK (kept BETWEEN 0 AND 31),
    row     TEXT CHECK ((row IS NOT NULL) = (act IN ('score', 'skip'))),
    points  INTEGER,
    bonus   INTEGER,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_entry_per_row ON moves (game_id, seat, row) WHERE row IS NOT NULL;
CREATE TRIGGER moves_are_final BEFORE UPDATE ON moves
BEGIN
    SELECT RAISE(ABORT, 'moves are append-only');
END;

-- The scorecards. A view, so that they cannot disagree with the log.
CREATE VIEW entries AS
    SELECT game_id, seat, round, row, points, bonus, dice FROM moves WHERE row IS NOT NULL;

-- One line per person and finished game. It repeats the game's server and variant so that a
-- ranking reads one stretch of one index.
CREATE TABLE results (
    game_id      INTEGER NOT NULL REFERENCES games,
    seat         INTEGER NOT NULL,
    user_id      INTEGER NOT NULL,
    guild_id     INTEGER,
    variant      TEXT NOT NULL,
    day          TEXT,
    finished_at  REAL NOT NULL,
    sequence     INTEGER NOT NULL, -- the order in which a server's games were rated
    counts       INTEGER NOT NULL, -- 0 for a hinted or daily game
    struck       INTEGER NOT NULL DEFAULT 0,
    people       INTEGER NOT NULL,
    contested    INTEGER NOT NULL, -- two people played half the rounds
    place        INTEGER NOT NULL,
    won          INTEGER NOT NULL,
    forfeited    INTEGER NOT NULL,
    score        INTEGER,          -- NULL without a full card
    upper_bonus  INTEGER NOT NULL,
    yahtzees     INTEGER NOT NULL,
    honour       TEXT CHECK (honour IN ('best', 'record')),
    rating       INTEGER,          -- these three as the result announced them
    rating_moved INTEGER,
    provisional  INTEGER,
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
CREATE INDEX results_ranked
    ON results (guild_id, variant, counts, struck, user_id, finished_at,
                score, people, contested, won);
CREATE INDEX results_by_score ON results (guild_id, variant, counts, struck, score);
CREATE INDEX results_in_order ON results (guild_id, sequence);
CREATE INDEX results_by_user ON results (user_id, guild_id, finished_at);
CREATE INDEX results_by_day ON results (guild_id, day) WHERE day IS NOT NULL;

CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, variant, user_id)
) WITHOUT ROWID;

-- The name from each person's latest result, so that rankings can name those who have left.
CREATE TABLE players (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;

-- A server's daily game, while its day lasts.
CREATE TABLE days (
    day      TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    secret   BLOB NOT NULL,
    salt     TEXT NOT NULL,
    PRIMARY KEY (day, guild_id)
) WITHOUT ROWID;

-- Who has begun it, as a keyed hash: deleting one's data must not buy a second attempt.
CREATE TABLE attempts (
    day  TEXT NOT NULL,
    mark BLOB NOT NULL,
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;
