-- A variant is its key, which for house rules spells them out: see bot/rules/house.py.

-- Every set of house rules that a place has had, with the name that it last had there.
CREATE TABLE house_rules (
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    name     TEXT NOT NULL,
    UNIQUE (guild_id, variant)
);

-- The place's house rules of today. If they are its default, servers.variant is 'house'.
ALTER TABLE servers ADD COLUMN house TEXT;
ALTER TABLE servers ADD COLUMN house_name TEXT NOT NULL DEFAULT '';

-- Two tables are made anew, since their CHECKs allowed only five dice and three rolls.
CREATE TABLE new_games (
    id          INTEGER PRIMARY KEY, -- of the interaction that opened it
    kind        TEXT NOT NULL,       -- its mode
    phase       TEXT NOT NULL,
    variant     TEXT NOT NULL,
    pace        TEXT NOT NULL,
    language    TEXT NOT NULL,
    guild_id    INTEGER,
    channel_id  INTEGER,             -- NULL for a private board
    host_id     INTEGER NOT NULL,
    secret      BLOB NOT NULL,
    salt        TEXT,
    day         TEXT,
    par         INTEGER,             -- the top computer's score with the same dice
    hinted      INTEGER NOT NULL,
    shared      INTEGER NOT NULL,
    held        INTEGER NOT NULL CHECK (held >= 0),
    overdue     INTEGER NOT NULL,
    reminded    INTEGER NOT NULL,
    turn_at     REAL NOT NULL,
    active_at   REAL NOT NULL,
    rerolled_at REAL NOT NULL,
    due_at      REAL,
    board_id    INTEGER,
    reminder_id INTEGER,
    revision    INTEGER NOT NULL,
    plays_on    INTEGER NOT NULL,
    warned      INTEGER NOT NULL,
    returned_at REAL NOT NULL,
    venue       TEXT NOT NULL,
    chat        TEXT,                -- outside the bot's servers: '@me', or that server's id
    challenge   INTEGER NOT NULL,    -- the lobby begins when all its guests have accepted
    hint_at     INTEGER NOT NULL,    -- the length of the log when the last hint was asked for
    event_id    INTEGER REFERENCES events,
    total       INTEGER,             -- these two for the standings of a party
    rounds      INTEGER,
    called_off  INTEGER NOT NULL DEFAULT 0, -- by a moderator
    more_at     INTEGER NOT NULL DEFAULT 0  -- like hint_at, for the Score menu's second page
);
INSERT INTO new_games SELECT *, 0 FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE UNIQUE INDEX one_table_per_channel ON games (channel_id)
    WHERE phase IN ('lobby', 'playing') AND channel_id IS NOT NULL;
CREATE INDEX games_by_deadline ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX games_by_event ON games (event_id, host_id) WHERE event_id IS NOT NULL;

CREATE TABLE new_moves (
    game_id INTEGER NOT NULL REFERENCES games,
    number  INTEGER NOT NULL,
    act     TEXT NOT NULL CHECK (act IN ('roll', 'score', 'skip', 'leave', 'forfeit', 'abandon')),
    seat    INTEGER NOT NULL,
    round   INTEGER NOT NULL,
    roll    INTEGER NOT NULL CHECK (roll >= 0),
    dice    TEXT NOT NULL CHECK (dice NOT GLOB '*[^1-6]*'),
    kept    INTEGER NOT NULL CHECK (kept >= 0),
    row     TEXT CHECK ((row IS NOT NULL) = (act IN ('score', 'skip'))), -- with columns: 'fives.3'
    points  INTEGER,                                                     -- before a column's weight
    bonus   INTEGER,
    PRIMARY KEY (game_id, number)
) WITHOUT ROWID;
INSERT INTO new_moves SELECT * FROM moves;
DROP VIEW entries;
DROP TABLE moves;
ALTER TABLE new_moves RENAME TO moves;
CREATE UNIQUE INDEX one_entry_per_row ON moves (game_id, seat, row) WHERE row IS NOT NULL;
CREATE TRIGGER moves_are_final BEFORE UPDATE ON moves
BEGIN
    SELECT RAISE(ABORT, 'moves are append-only');
END;

-- The scorecards. A view, so that they cannot disagree with the log.
CREATE VIEW entries AS
    SELECT game_id, seat, round, row, points, bonus, dice FROM moves WHERE row IS NOT NULL;
