-- The numbered table at which a match was decided, in the order of the results.
CREATE TABLE past_calls (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    number INTEGER NOT NULL,
    UNIQUE (tournament_id, match_id)
);
