-- A cup is a party whose games are its rounds. Its game number 0 is the time for entries.

ALTER TABLE parties ADD COLUMN format TEXT NOT NULL DEFAULT 'party';
ALTER TABLE parties ADD COLUMN called_off INTEGER NOT NULL DEFAULT 0; -- somebody ended it early

ALTER TABLE party_games ADD COLUMN players INTEGER; -- in a cup: how many have a match
ALTER TABLE games ADD COLUMN upper_total INTEGER;   -- like total, and it breaks a cup's ties

CREATE TABLE cup_entries (
    id       INTEGER PRIMARY KEY, -- in the order of entry
    party_id INTEGER NOT NULL REFERENCES parties,
    user_id  INTEGER NOT NULL,
    name     TEXT NOT NULL,
    username TEXT NOT NULL,
    seed     INTEGER,             -- from 1, once the cup has begun
    out_in   INTEGER,             -- the round that they lost
    UNIQUE (party_id, user_id)
);
CREATE INDEX cup_entries_by_user ON cup_entries (user_id);
