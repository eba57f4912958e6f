-- With its mode in a result, a profile reads one stretch of one index.
ALTER TABLE results ADD COLUMN mode TEXT NOT NULL DEFAULT 'table';
UPDATE results SET mode = (SELECT kind FROM games WHERE id = game_id)
    WHERE game_id IN (SELECT id FROM games WHERE kind != 'table');
CREATE INDEX results_by_mode ON results (user_id, guild_id, mode, variant, struck, counts, score, day);

-- These two are written when a game is judged.
CREATE TABLE mistakes (
    game_id INTEGER NOT NULL REFERENCES games,
    move    INTEGER NOT NULL, -- the number of the roll after which the choice was made
    user_id INTEGER NOT NULL,
    cost    REAL NOT NULL,
    kind    TEXT NOT NULL,
    PRIMARY KEY (game_id, move)
) WITHOUT ROWID;
CREATE INDEX mistakes_by_cost ON mistakes (user_id, cost) WHERE cost >= 1;

-- Each game that has earned a badge, not only the first: a strike may take that one away.
CREATE TABLE badges (
    game_id  INTEGER NOT NULL REFERENCES games,
    seat     INTEGER NOT NULL,
    badge    TEXT NOT NULL,
    user_id  INTEGER NOT NULL, -- these three as in its result
    guild_id INTEGER NOT NULL,
    sequence INTEGER NOT NULL,
    PRIMARY KEY (game_id, seat, badge)
) WITHOUT ROWID;
CREATE INDEX badges_by_user ON badges (user_id, guild_id, badge, sequence);

-- The positions that a person has been dealt, in any server or chat.
CREATE TABLE puzzles (
    id         INTEGER PRIMARY KEY AUTOINCREMENT, -- buttons have it, so it is never used again
    user_id    INTEGER NOT NULL,
    game_id    INTEGER,          -- these two name its mistake, unless it was generated
    move       INTEGER,
    variant    TEXT NOT NULL,
    card       TEXT NOT NULL,    -- JSON: the row, points and bonus of each entry
    dice       TEXT NOT NULL,
    rolls_left INTEGER NOT NULL,
    saved      INTEGER NOT NULL,
    trap       TEXT NOT NULL,    -- the tempting move: a row, or the digits of the dice to keep
    dealt_on   TEXT NOT NULL,    -- these three are of its latest deal
    number     INTEGER NOT NULL,
    solved     INTEGER,
    run        INTEGER NOT NULL, -- how often in a row it has been solved
    due_on     TEXT NOT NULL,
    UNIQUE (game_id, move)
);
CREATE INDEX puzzles_by_user ON puzzles (user_id, dealt_on);

-- Old games get their mistakes and badges in the background, the newest first.
DELETE FROM jobs WHERE kind = 'judge';
INSERT INTO jobs (kind, key)
    SELECT 'judge_again', '[' || game_id || ']' FROM results GROUP BY game_id ORDER BY game_id DESC;
