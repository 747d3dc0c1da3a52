-- Each run of the bot that wrote to this database, in order. A copy's last row says which
-- database it is of, and how far that had got.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY,
    stamp BLOB NOT NULL UNIQUE,
    commits INTEGER NOT NULL
);

INSERT INTO runs (stamp, commits) VALUES (randomblob(16), 0);
