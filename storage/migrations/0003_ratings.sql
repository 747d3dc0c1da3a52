-- Figures are kept as running totals, so that reading them costs the same however much has been
-- played. A period is '' for all time, a year such as '2027', or a month such as '2027-01'.

-- The matches that the totals hold, in the order in which they ended.
CREATE TABLE results (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    group_id INTEGER REFERENCES groups,  -- NULL if it had a computer seat, and so is not ranked.
    month TEXT NOT NULL,
    winner INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    points_0 INTEGER NOT NULL,
    points_1 INTEGER NOT NULL
);
CREATE INDEX results_by_group ON results (group_id);

CREATE TABLE result_seats (
    result_id INTEGER NOT NULL REFERENCES results ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    ratings_before TEXT NOT NULL,  -- JSON, by period. An undo starts again from these.
    PRIMARY KEY (result_id, seat)
) WITHOUT ROWID;
CREATE INDEX result_seats_by_person ON result_seats (person_id, result_id);

CREATE TABLE standings (
    group_id INTEGER NOT NULL REFERENCES groups,
    period TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    points INTEGER NOT NULL,
    mu REAL,
    sigma REAL,
    -- What people see: openskill's cautious estimate, scaled so that a newcomer has 1000.
    rating REAL AS (1000 + 40 * (mu - 3 * sigma)),
    PRIMARY KEY (group_id, period, person_id)
) WITHOUT ROWID;
CREATE INDEX standings_by_person ON standings (person_id, period);

-- Each pair is here twice, once from either side.
CREATE TABLE partnerships (
    group_id INTEGER NOT NULL REFERENCES groups,
    period TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    partner_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    -- The share of wins, held back so that one lucky match does not lead the list.
    merit REAL AS (wins / (matches + 3.0)),
    PRIMARY KEY (group_id, period, person_id, partner_id)
) WITHOUT ROWID;
CREATE INDEX partnerships_by_merit ON partnerships (group_id, period, merit);
CREATE INDEX partnerships_by_person ON partnerships (person_id, period);
CREATE INDEX partnerships_by_partner ON partnerships (partner_id);

-- Matches with a computer seat.
CREATE TABLE practice (
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    period TEXT NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (person_id, period)
) WITHOUT ROWID;

CREATE TABLE placings (
    tournament_id INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    group_id INTEGER NOT NULL REFERENCES groups,
    month TEXT NOT NULL,
    place INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, person_id)
) WITHOUT ROWID;
CREATE INDEX placings_by_person ON placings (person_id);

CREATE TABLE honours (
    group_id INTEGER NOT NULL REFERENCES groups,
    period TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    tournaments INTEGER NOT NULL,
    firsts INTEGER NOT NULL,
    seconds INTEGER NOT NULL,
    thirds INTEGER NOT NULL,
    PRIMARY KEY (group_id, period, person_id)
) WITHOUT ROWID;
CREATE INDEX honours_by_person ON honours (person_id, period);

-- The coach's look at one person's cards in a finished deal.
CREATE TABLE reviews (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    asked_at REAL NOT NULL,
    mistakes TEXT,  -- JSON. NULL until the coach has answered.
    UNIQUE (person_id, table_id, deal)
);
