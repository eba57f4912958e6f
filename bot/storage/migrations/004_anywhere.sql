-- Games can be played in chats outside the bot's servers: DMs, group DMs, and channels of servers
-- that it has not joined. Such a chat has rankings of its own, so in every table its channel's id
-- stands as guild_id.

-- The table is made anew to drop the lists of kinds, phases and paces, which grow.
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
    par         INTEGER,             -- the perfect player's score with the same dice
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
    reminder_id INTEGER,
    revision    INTEGER NOT NULL,
    plays_on    INTEGER NOT NULL,
    warned      INTEGER NOT NULL,
    returned_at REAL NOT NULL,
    venue       TEXT NOT NULL,
    chat        TEXT,                -- outside the bot's servers: '@me', or that server's id
    challenge   INTEGER NOT NULL,    -- the lobby begins when all its guests have accepted
    hint_at     INTEGER NOT NULL     -- the length of the log when the last hint was asked for
);
INSERT INTO new_games
    SELECT *, CASE WHEN channel_id IS NULL THEN 'private' ELSE 'channel' END, NULL, 0, 0 FROM games;
DROP TABLE games;
ALTER TABLE new_games RENAME TO games;
CREATE UNIQUE INDEX one_table_per_channel ON games (channel_id)
    WHERE phase IN ('lobby', 'playing') AND channel_id IS NOT NULL;
CREATE INDEX games_by_deadline ON games (due_at) WHERE due_at IS NOT NULL;
CREATE INDEX guests_by_user ON guests (user_id);
