-- What seasons and the history need of a finished tournament, so that they never load one.
CREATE TABLE evenings (
    tournament_id INTEGER PRIMARY KEY REFERENCES tournaments,
    entries INTEGER NOT NULL,  -- How many played.
    winning_entry INTEGER,
    winning_team INTEGER
);

CREATE TABLE evening_places (
    tournament_id INTEGER NOT NULL REFERENCES evenings ON DELETE CASCADE,
    first_place INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    last_place INTEGER NOT NULL,  -- SQLite 3.40's integrity check needs the key's columns first.
    PRIMARY KEY (tournament_id, first_place, person_id)
) WITHOUT ROWID;
CREATE INDEX evening_places_by_person ON evening_places (person_id);

CREATE TABLE seasons (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups,
    name TEXT NOT NULL,
    rules TEXT NOT NULL,  -- JSON.
    stamp INTEGER NOT NULL DEFAULT (random()),  -- It changes whenever the table may have.
    wall_token TEXT UNIQUE,
    opened_at REAL NOT NULL,
    ended_at REAL
);
CREATE INDEX seasons_by_group ON seasons (group_id);

CREATE TABLE season_tournaments (
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    tournament_id INTEGER NOT NULL REFERENCES tournaments,
    counts INTEGER NOT NULL,  -- 0 if an admin has left it out.
    PRIMARY KEY (season_id, tournament_id)
) WITHOUT ROWID;
CREATE INDEX season_tournaments_by_tournament ON season_tournaments (tournament_id);

CREATE TABLE season_winners (
    season_id INTEGER NOT NULL REFERENCES seasons ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    PRIMARY KEY (season_id, person_id)
) WITHOUT ROWID;
CREATE INDEX season_winners_by_person ON season_winners (person_id);

-- Only the engine can work out places, so the bot does the old tournaments once it has started.
INSERT INTO deadlines SELECT 0, 'past_evenings', '', 0, NULL
WHERE EXISTS (SELECT 1 FROM tournaments WHERE phase = 'finished');
