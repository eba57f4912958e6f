-- A database that schema version 1 wrote, stopped in mid-play. Never edit it.
PRAGMA journal_mode = WAL;
PRAGMA application_id = 1499559034;
PRAGMA user_version = 1;
BEGIN TRANSACTION;
CREATE TABLE attempts (
    day  TEXT NOT NULL,
    mark BLOB NOT NULL,
    PRIMARY KEY (day, mark)
) WITHOUT ROWID;
INSERT INTO "attempts" VALUES('2026-01-01',X'168884D103AB53DAA413E4DE6EB0A44502192FE753C00B5EFE8AC5D7A93274BD');
CREATE TABLE days (
    day      TEXT NOT NULL,
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    secret   BLOB NOT NULL,
    salt     TEXT NOT NULL,
    PRIMARY KEY (day, guild_id)
) WITHOUT ROWID;
INSERT INTO "days" VALUES('2026-01-01',1456074443980800016,'yahtzee',X'738626482F61C62379627CC124D446183C6E4D9EA1A5A5CCF72E2140C304BDFC','1456074443980800061');
CREATE TABLE facts (name TEXT PRIMARY KEY, value NOT NULL) WITHOUT ROWID;
INSERT INTO "facts" VALUES('alive_at',1767225615.0);
INSERT INTO "facts" VALUES('commands','bd126ac6764bfae4665df206f0bb8d1cd4ae785660aef88f9c10cea19d58fad6');
INSERT INTO "facts" VALUES('downtime',0.0);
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
INSERT INTO "games" VALUES(1456074443980800034,'table','lobby','yams','live','en',1456074443980800016,1456074443980800027,1456074443980800020,X'CD072CD8BE6F9F62AC4C09C28206E7E35594AA6B342F5D0A3A5E4842FAB428F7',NULL,NULL,NULL,0,0,0,0,0,1767225600.0,1767225600.0,0.0,1767229200.0,1456074443980800035,NULL);
INSERT INTO "games" VALUES(1456074443980800037,'table','playing','yahtzee','relaxed','en',1456074443980800016,1456074443980800028,1456074443980800020,X'62E6E282E5C1657C78C3A967B36711EB3906A7C8603D71D409E7A54D87BDC1F7','1456074443980800040',NULL,NULL,0,0,2,0,1,1767225600.0,1767225600.0,1767225600.0,1767312000.0,1456074443980800038,1456074443980800051);
INSERT INTO "games" VALUES(1456074443980800054,'solo','playing','joker','live','en',1456074443980800016,NULL,1456074443980800022,X'0442027AAF1FA95B7F86589578DF43E413167AE8D9DCEB37762833811A71A723','1456074443980800054',NULL,NULL,0,0,0,0,0,1767225600.0,1767225600.0,0.0,NULL,NULL,NULL);
INSERT INTO "games" VALUES(1456074443980800061,'daily','playing','yahtzee','live','en',1456074443980800016,NULL,1456074443980800020,X'738626482F61C62379627CC124D446183C6E4D9EA1A5A5CCF72E2140C304BDFC','1456074443980800061','2026-01-01',190,0,0,0,0,0,1767225600.0,1767225600.0,0.0,1767312000.0,NULL,NULL);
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
INSERT INTO "moves" VALUES(1456074443980800037,1,'roll',0,1,1,'24565',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800037,2,'score',0,1,1,'24565',0,'twos',2,0);
INSERT INTO "moves" VALUES(1456074443980800037,3,'roll',1,1,1,'53346',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800037,4,'score',1,1,1,'53346',0,'threes',6,0);
INSERT INTO "moves" VALUES(1456074443980800037,5,'roll',0,2,1,'65326',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800037,6,'score',0,2,1,'65326',0,'threes',3,0);
INSERT INTO "moves" VALUES(1456074443980800037,7,'roll',1,2,1,'63131',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800037,8,'roll',1,2,2,'43523',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,1,'roll',0,1,1,'21431',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,2,'score',0,1,1,'21431',0,'ones',2,0);
INSERT INTO "moves" VALUES(1456074443980800054,3,'roll',1,1,1,'24163',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,4,'roll',1,1,2,'24143',23,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,5,'score',1,1,2,'24143',0,'small_straight',30,0);
INSERT INTO "moves" VALUES(1456074443980800054,6,'roll',0,2,1,'54254',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,7,'score',0,2,1,'54254',0,'twos',2,0);
INSERT INTO "moves" VALUES(1456074443980800054,8,'roll',1,2,1,'15651',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,9,'roll',1,2,2,'15451',27,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,10,'roll',1,2,3,'15551',27,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800054,11,'score',1,2,3,'15551',0,'full_house',25,0);
INSERT INTO "moves" VALUES(1456074443980800054,12,'roll',0,3,1,'22264',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800061,1,'roll',0,1,1,'22264',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800061,2,'score',0,1,1,'22264',0,'twos',6,0);
INSERT INTO "moves" VALUES(1456074443980800061,3,'roll',0,2,1,'12626',0,NULL,NULL,NULL);
INSERT INTO "moves" VALUES(1456074443980800061,4,'score',0,2,1,'12626',0,'ones',1,0);
INSERT INTO "moves" VALUES(1456074443980800061,5,'roll',0,3,1,'31661',0,NULL,NULL,NULL);
CREATE TABLE players (
    user_id  INTEGER NOT NULL,
    guild_id INTEGER NOT NULL,
    name     TEXT NOT NULL,
    PRIMARY KEY (user_id, guild_id)
) WITHOUT ROWID;
CREATE TABLE ratings (
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    user_id  INTEGER NOT NULL,
    mu       REAL NOT NULL,
    sigma    REAL NOT NULL,
    games    INTEGER NOT NULL,
    PRIMARY KEY (guild_id, variant, user_id)
) WITHOUT ROWID;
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
CREATE TABLE seats (
    game_id  INTEGER NOT NULL REFERENCES games,
    seat     INTEGER NOT NULL CHECK (seat BETWEEN 0 AND 4),
    user_id  INTEGER,
    name     TEXT NOT NULL,
    username TEXT NOT NULL,
    computer TEXT CHECK ((computer IS NULL) != (user_id IS NULL)),
    PRIMARY KEY (game_id, seat)
) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1456074443980800034,0,1456074443980800020,'Red','Red',NULL);
INSERT INTO "seats" VALUES(1456074443980800034,1,1456074443980800021,'Blue','Blue',NULL);
INSERT INTO "seats" VALUES(1456074443980800037,0,1456074443980800020,'Red','Red',NULL);
INSERT INTO "seats" VALUES(1456074443980800037,1,1456074443980800021,'Blue','Blue',NULL);
INSERT INTO "seats" VALUES(1456074443980800054,0,1456074443980800022,'Green','Green',NULL);
INSERT INTO "seats" VALUES(1456074443980800054,1,NULL,'','','easy');
INSERT INTO "seats" VALUES(1456074443980800061,0,1456074443980800020,'Red','Red',NULL);
CREATE TABLE servers (guild_id INTEGER PRIMARY KEY, language TEXT, variant TEXT, pace TEXT);
INSERT INTO "servers" VALUES(1456074443980800016,NULL,'yahtzee','live');
CREATE UNIQUE INDEX one_table_per_channel ON games (channel_id)
    WHERE phase IN ('lobby', 'playing') AND channel_id IS NOT NULL;
CREATE INDEX games_by_deadline ON games (due_at) WHERE due_at IS NOT NULL;
CREATE UNIQUE INDEX seats_by_user ON seats (user_id, game_id);
CREATE UNIQUE INDEX one_entry_per_row ON moves (game_id, seat, row) WHERE row IS NOT NULL;
CREATE TRIGGER moves_are_final BEFORE UPDATE ON moves
BEGIN
    SELECT RAISE(ABORT, 'moves are append-only');
END;
CREATE VIEW entries AS
    SELECT game_id, seat, round, row, points, bonus, dice FROM moves WHERE row IS NOT NULL;
CREATE INDEX results_ranked
    ON results (guild_id, variant, counts, struck, user_id, finished_at,
                score, people, contested, won);
CREATE INDEX results_by_score ON results (guild_id, variant, counts, struck, score);
CREATE INDEX results_in_order ON results (guild_id, sequence);
CREATE INDEX results_by_user ON results (user_id, guild_id, finished_at);
CREATE INDEX results_by_day ON results (guild_id, day) WHERE day IS NOT NULL;
COMMIT;
