-- One table for the matches of every stage, with each result stored once.
CREATE TABLE matches (
    tournament_id INTEGER NOT NULL REFERENCES brackets ON DELETE CASCADE,
    id INTEGER NOT NULL,
    stage TEXT NOT NULL,
    sides TEXT NOT NULL,  -- JSON: each side's sources, such as [[["entry", 3]], [["winner", 7]]].
    round INTEGER NOT NULL,
    role TEXT NOT NULL,
    started INTEGER NOT NULL,
    relaid INTEGER NOT NULL,
    scores TEXT,  -- JSON, by side.
    forfeits TEXT,  -- JSON: the positions of the sides that forfeited.
    by_withdrawal INTEGER NOT NULL,
    decided_in TEXT,  -- JSON: its round.
    PRIMARY KEY (tournament_id, id)
) WITHOUT ROWID;

DROP TRIGGER restamp_results;
DROP TRIGGER restamp_substitutions;
DROP INDEX match_players_by_person;
ALTER TABLE match_players RENAME TO old_match_players;
-- Who played in a match that is decided.
CREATE TABLE match_players (
    tournament_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    side INTEGER NOT NULL,
    position INTEGER NOT NULL,
    person_id INTEGER REFERENCES people ON UPDATE CASCADE,
    computer INTEGER,
    PRIMARY KEY (tournament_id, match_id, side, position),
    FOREIGN KEY (tournament_id, match_id) REFERENCES matches ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX match_players_by_person ON match_players (person_id);
CREATE TRIGGER restamp_players AFTER UPDATE ON match_players
BEGIN UPDATE brackets SET stamp = random() WHERE id = NEW.tournament_id; END;

ALTER TABLE entries ADD COLUMN came INTEGER NOT NULL DEFAULT 0;
UPDATE entries SET came = 1 WHERE (tournament_id, id) IN (
    SELECT tournament_id, entry_id FROM match_sides WHERE came AND score IS NULL
);
UPDATE entries SET lot = random() & 0x3fffffffffffffff WHERE lot IS NULL;

-- The table on phones that plays a match.
CREATE TABLE match_tables (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    meeting TEXT NOT NULL,  -- JSON: the entries on each of the table's sides.
    PRIMARY KEY (tournament_id, match_id)
) WITHOUT ROWID;
INSERT INTO match_tables
SELECT tournament_id, bout_id, table_id, json_array(json_array(entry_0), json_array(entry_1))
FROM bout_tables;
DROP TABLE bout_tables;

ALTER TABLE table_calls ADD COLUMN meeting TEXT NOT NULL DEFAULT '[]';
UPDATE table_calls SET meeting = json_array(json_array(entry_0), json_array(entry_1));
ALTER TABLE table_calls DROP COLUMN entry_0;
ALTER TABLE table_calls DROP COLUMN entry_1;

ALTER TABLE score_reports ADD COLUMN scores TEXT NOT NULL DEFAULT '{}';
UPDATE score_reports SET scores = json_object(entry_id || '', scored, opponent_id || '', conceded);
ALTER TABLE score_reports DROP COLUMN opponent_id;
ALTER TABLE score_reports DROP COLUMN scored;
ALTER TABLE score_reports DROP COLUMN conceded;

-- A match with real cards is ranked from its result, and no longer needs a table with no deals.
CREATE TABLE rated_matches (
    id INTEGER PRIMARY KEY,
    table_id INTEGER UNIQUE REFERENCES tables ON DELETE CASCADE,
    tournament_id INTEGER,  -- With match_id, if the score was entered or corrected by hand.
    match_id INTEGER,
    group_id INTEGER REFERENCES groups,  -- NULL if it is not ranked.
    players INTEGER NOT NULL,
    ended_at REAL NOT NULL,
    month TEXT NOT NULL,
    deals INTEGER NOT NULL,
    places TEXT NOT NULL,
    points TEXT NOT NULL
);
INSERT INTO rated_matches
SELECT results.id, iif(match_id IS NULL, table_id, NULL), entered.tournament_id, match_id,
    results.group_id, players, coalesce(ended_at, opened_at), month, deals, places, points
FROM results JOIN tables ON tables.id = table_id
LEFT JOIN entered_tables AS entered USING (table_id);
DROP TABLE results;
ALTER TABLE rated_matches RENAME TO results;
CREATE INDEX results_by_group ON results (group_id);
CREATE UNIQUE INDEX results_by_match ON results (tournament_id, match_id) WHERE match_id NOT NULL;
DELETE FROM seats WHERE table_id IN (SELECT table_id FROM entered_tables);
DELETE FROM tables WHERE id IN (SELECT table_id FROM entered_tables);
DROP TABLE entered_tables;
