ALTER TABLE games ADD COLUMN revision INTEGER NOT NULL DEFAULT 0; -- rises with each visible change

-- Work on past games is done in small jobs. These two tables say what is still to do, so that it
-- goes on after a stop.

-- Ratings that no longer follow from the results.
CREATE TABLE stale_ratings (
    serial   INTEGER PRIMARY KEY AUTOINCREMENT,
    guild_id INTEGER NOT NULL,
    variant  TEXT NOT NULL,
    UNIQUE (guild_id, variant)
);

-- People whose past games do not all have their pseudonym yet.
CREATE TABLE erasures (user_id INTEGER PRIMARY KEY, pseudonym INTEGER NOT NULL, name TEXT NOT NULL);
CREATE INDEX ratings_by_user ON ratings (user_id);
