-- A day is the ordinal of Rome's date, as Python counts it.
CREATE TABLE daily_deals (
    day INTEGER PRIMARY KEY,
    deck TEXT NOT NULL,
    par INTEGER  -- NULL until it has been worked out.
);

-- A table with a day is its opener's attempt at that day's deal.
ALTER TABLE tables ADD COLUMN day INTEGER REFERENCES daily_deals;
CREATE UNIQUE INDEX one_attempt_a_day ON tables (opener_id, day) WHERE day NOT NULL;

-- Who is on each group's table of daily scores.
CREATE TABLE daily_players (
    group_id INTEGER NOT NULL REFERENCES groups,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    PRIMARY KEY (group_id, person_id)
) WITHOUT ROWID;
CREATE INDEX daily_players_by_person ON daily_players (person_id);

-- Enough to refuse a second attempt to someone who was erased that day, and too little to name them.
CREATE TABLE erased_attempts (
    day INTEGER NOT NULL REFERENCES daily_deals,
    checksum INTEGER NOT NULL,
    PRIMARY KEY (day, checksum)
) WITHOUT ROWID;

CREATE TABLE notify_requests (
    group_id INTEGER NOT NULL REFERENCES groups,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    asked_at REAL NOT NULL,
    is_waiting INTEGER NOT NULL,  -- Afterwards the row only lets its person join from their chat.
    PRIMARY KEY (group_id, person_id)
) WITHOUT ROWID;
CREATE INDEX notify_requests_by_person ON notify_requests (person_id);
