-- A table's round is data, and is worded when it is shown. It was text in English and Italian.
ALTER TABLE tables RENAME COLUMN stage TO round;
UPDATE tables SET round = CASE coalesce(json_extract(round, '$.en'), '')
    WHEN '' THEN 'null'
    WHEN 'Final' THEN '{"to_final": 0}'
    WHEN 'Semi-final' THEN '{"to_final": 1}'
    WHEN 'Quarter-final' THEN '{"to_final": 2}'
    WHEN 'Third place' THEN '{"is_third_place": true}'
    ELSE json_object('number', CAST(substr(json_extract(round, '$.en'), length('Round ')) AS INTEGER))
END;

-- Whoever chose no deck sees the group's in pictures. An earlier choice of French left no trace.
ALTER TABLE people ADD COLUMN has_chosen_deck INTEGER NOT NULL DEFAULT 0;
UPDATE people SET has_chosen_deck = deck != 'french';

-- History: every entry, result and substitution stays as it was. A player is a person or a
-- numbered computer player, as in entry_players.
ALTER TABLE entries ADD COLUMN status TEXT NOT NULL DEFAULT 'entered';
ALTER TABLE entries ADD COLUMN removed INTEGER NOT NULL DEFAULT 0;  -- It holds no place.
DROP TRIGGER no_entry_past_the_size;
CREATE TRIGGER no_entry_past_the_size AFTER INSERT ON entries
WHEN (SELECT count(*) FROM entries WHERE tournament_id = NEW.tournament_id AND NOT removed)
    > (SELECT size FROM brackets WHERE id = NEW.tournament_id)
BEGIN SELECT raise(ABORT, 'the bracket is full'); END;

CREATE TABLE match_results (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    round TEXT,  -- JSON. NULL where schema 4 did not keep it.
    PRIMARY KEY (tournament_id, match_id)
) WITHOUT ROWID;

CREATE TABLE match_sides (
    tournament_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    score INTEGER,  -- NULL for a forfeit or a bye.
    points INTEGER,  -- Only for a match of a single deal.
    came INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, match_id, entry_id),
    FOREIGN KEY (tournament_id, match_id) REFERENCES match_results ON DELETE CASCADE
) WITHOUT ROWID;

CREATE TABLE match_players (
    tournament_id INTEGER NOT NULL,
    match_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    person_id INTEGER REFERENCES people ON UPDATE CASCADE,
    computer INTEGER,
    PRIMARY KEY (tournament_id, match_id, entry_id, position),
    FOREIGN KEY (tournament_id, match_id, entry_id) REFERENCES match_sides ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX match_players_by_person ON match_players (person_id);

-- Those from schema 4 have only the entry and the two people.
CREATE TABLE substitutions (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    entry_id INTEGER NOT NULL,
    position INTEGER NOT NULL,
    leaving_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    joining_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    after_entry INTEGER,  -- The tournament's latest entry at that time.
    action_id INTEGER,  -- In organiser_actions, if an organiser made it.
    made_at REAL
);
CREATE INDEX substitutions_by_tournament ON substitutions (tournament_id);

-- The players of the entry or request that an organiser acted on.
ALTER TABLE organiser_actions ADD COLUMN undone INTEGER NOT NULL DEFAULT 0;
CREATE TABLE action_players (
    action_id INTEGER NOT NULL REFERENCES organiser_actions ON DELETE CASCADE,
    position INTEGER NOT NULL,
    person_id INTEGER REFERENCES people ON UPDATE CASCADE,
    computer INTEGER,
    PRIMARY KEY (action_id, position)
) WITHOUT ROWID;
CREATE INDEX action_players_by_person ON action_players (person_id);

-- The person held the seat until this move, which is the first that was not theirs.
CREATE TABLE handovers (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    deal INTEGER NOT NULL,
    move INTEGER NOT NULL
);
CREATE INDEX handovers_by_table ON handovers (table_id);

-- The signals of finished deals, for their reviews.
CREATE TABLE past_signals (
    table_id INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    number INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    move INTEGER NOT NULL,
    signal TEXT NOT NULL,
    PRIMARY KEY (table_id, deal, number),
    FOREIGN KEY (table_id, deal) REFERENCES deals ON DELETE CASCADE
) WITHOUT ROWID;

-- Schema 4 deleted an entry that was struck off. The log knows if it was paid, but not by whom.
INSERT INTO entries (tournament_id, id, made_at, paid, status, removed)
SELECT tournament_id, entry_id, min(made_at), coalesce((
    SELECT detail = '✓' FROM organiser_actions
    WHERE (tournament_id, entry_id, action) = (logged.tournament_id, logged.entry_id, 'paid')
    ORDER BY id DESC LIMIT 1
), 0), 'struck_off', 1
FROM organiser_actions AS logged
WHERE entry_id IS NOT NULL
    AND (tournament_id, entry_id) NOT IN (SELECT tournament_id, id FROM entries)
GROUP BY tournament_id, entry_id;
UPDATE entries SET status = 'withdrawn' WHERE 'withdraw' = (
    SELECT action FROM organiser_actions
    WHERE (tournament_id, entry_id) = (entries.tournament_id, entries.id)
        AND action IN ('withdraw', 'undo')
    ORDER BY id DESC LIMIT 1
);

-- A decided match's table has its players and score, and its round as it was when it began.
-- That name holds unless registration was closed early while the match was in play.
INSERT INTO match_results
SELECT bouts.tournament_id, bouts.id, iif(
    NOT closed OR tables.ended_at <= coalesce((
        SELECT max(made_at) FROM organiser_actions
        WHERE tournament_id = bouts.tournament_id AND action = 'close'
    ), closes_at), nullif(tables.round, 'null'), NULL
)
FROM bouts JOIN bout_tables ON (bout_tables.tournament_id, bout_id) = (bouts.tournament_id, bouts.id)
JOIN tables ON tables.id = table_id
JOIN brackets ON brackets.id = bouts.tournament_id
JOIN tournaments ON tournaments.id = bouts.tournament_id
WHERE won_by IS NOT NULL OR forfeit_0 OR forfeit_1;
CREATE TEMP VIEW decided_sides AS
SELECT tournament_id, match_id, table_id, side, iif(side, entry_1, entry_0) AS entry_id
FROM match_results JOIN bout_tables USING (tournament_id), (SELECT 0 AS side UNION SELECT 1)
WHERE bout_id = match_id;
INSERT INTO match_sides
SELECT sides.tournament_id, match_id, entry_id,
    iif(ending = 'played', iif(target < 100, iif(side, wins_1, wins_0), iif(side, points_1, points_0)), NULL),
    iif(ending = 'played' AND finished_deals = 1, iif(side, points_1, points_0), NULL),
    ending = 'played' OR EXISTS (
        SELECT 1 FROM seats WHERE seats.table_id = tables.id AND seat % 2 = side
            AND (tapped_at IS NOT NULL OR level IS NOT NULL)
    )
FROM decided_sides AS sides JOIN tables ON tables.id = table_id;
INSERT INTO match_players
SELECT tournament_id, match_id, entry_id,
    row_number() OVER (PARTITION BY tournament_id, match_id, entry_id ORDER BY position) - 1,
    person_id, computer
FROM (
    SELECT tournament_id, match_id, entry_id, person_id, NULL AS computer, coalesce((
        SELECT position FROM entry_players AS own
        WHERE (own.tournament_id, own.entry_id) = (sides.tournament_id, sides.entry_id)
            AND seats.person_id IN (own.person_id, own.registered_id)
    ), 0.5) AS position
    FROM decided_sides AS sides JOIN seats USING (table_id)
    WHERE seat % 2 = side AND person_id IS NOT NULL
    UNION ALL
    SELECT tournament_id, match_id, entry_id, NULL, computer, position
    FROM decided_sides JOIN entry_players USING (tournament_id, entry_id) WHERE computer IS NOT NULL
);
DROP VIEW decided_sides;

INSERT INTO substitutions (tournament_id, entry_id, position, leaving_id, joining_id)
SELECT tournament_id, entry_id, position, registered_id, person_id
FROM entry_players WHERE person_id != registered_id;
-- Up to an entry's first logged substitution, its players were those who registered.
INSERT INTO action_players
SELECT id, position, iif(id <= (
    SELECT min(id) FROM organiser_actions
    WHERE (tournament_id, entry_id, action) = (logged.tournament_id, logged.entry_id, 'substitute')
), registered_id, entry_players.person_id), computer
FROM organiser_actions AS logged JOIN entry_players USING (tournament_id, entry_id);

-- Random, and new whenever a result or a substitution changes, by an erasure too.
ALTER TABLE tournaments ADD COLUMN history_stamp INTEGER NOT NULL DEFAULT 0;
UPDATE tournaments SET history_stamp = random();
CREATE TRIGGER restamp_results AFTER UPDATE ON match_players
BEGIN UPDATE tournaments SET history_stamp = random() WHERE id = NEW.tournament_id; END;
CREATE TRIGGER restamp_substitutions AFTER UPDATE ON substitutions
BEGIN UPDATE tournaments SET history_stamp = random() WHERE id = NEW.tournament_id; END;

-- The seats that a rematch keeps for those who have yet to answer.
CREATE TABLE kept_seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    PRIMARY KEY (table_id, seat)
) WITHOUT ROWID;
CREATE INDEX kept_seats_by_person ON kept_seats (person_id);

-- A tournament with a match in play is now given up too, after two weeks with no card played.
INSERT OR IGNORE INTO deadlines
SELECT tournament_id, 'tournament_expiry', '', max(opened_at) + 14 * 24 * 3600, NULL
FROM tables WHERE tournament_id IS NOT NULL AND status != 'ended' GROUP BY tournament_id;

-- People who have gone. Erasing someone used to delete their place among a tournament's followers,
-- which its entries still need.
INSERT OR IGNORE INTO followers (tournament_id, person_id, gone_home)
SELECT tournament_id, person_id, 1 FROM entry_players WHERE person_id < 0
UNION SELECT tournament_id, registered_id, 1 FROM entry_players WHERE registered_id < 0;

-- Those who are known not to be in a group any more.
CREATE TABLE departures (
    group_id INTEGER NOT NULL REFERENCES groups,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    membership TEXT NOT NULL CHECK (membership IN ('left', 'removed')),
    PRIMARY KEY (group_id, person_id)
) WITHOUT ROWID;
CREATE INDEX departures_by_person ON departures (person_id);

-- The hands of unfinished deals that someone saw before they were erased.
CREATE TABLE erased_hands (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    deal INTEGER NOT NULL,
    seat INTEGER NOT NULL,
    remainder INTEGER  -- Of their id: see `storage.people.privacy`. NULL matches everyone.
);

-- Where a link to a group leads once none of its messages is kept up to date.
CREATE TABLE last_posts (
    chat_id INTEGER NOT NULL,
    thread_id INTEGER NOT NULL,  -- 0 outside a forum's topics.
    message_id INTEGER NOT NULL,
    PRIMARY KEY (chat_id, thread_id)
) WITHOUT ROWID;

-- Replies: what each sent message was about, and the question that a person may answer by typing.
CREATE TABLE subjects (
    chat_id INTEGER NOT NULL,
    message_id INTEGER NOT NULL,
    kind TEXT NOT NULL,  -- 'table' or 'tournament'.
    subject_id INTEGER NOT NULL,
    sent_at REAL NOT NULL,
    PRIMARY KEY (chat_id, message_id, kind, subject_id)
) WITHOUT ROWID;
CREATE INDEX subjects_by_age ON subjects (sent_at);
CREATE TABLE questions (
    person_id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,  -- Of the message that asks it.
    asked_at REAL NOT NULL
);
INSERT OR REPLACE INTO questions
SELECT chat_id, key, posted_at FROM messages
WHERE CASE WHEN screen LIKE 'panel %' THEN json_extract(substr(screen, length('panel ')), '$.at.page') END
    IN ('name', 'zone', 'start', 'closing', 'deadline')
ORDER BY posted_at;

-- Every kind of tournament. A row of brackets now holds all the settings and the state of an
-- engine.competition.Competition, and an entry has one to three players.
DROP INDEX one_live_tournament;
ALTER TABLE tournaments ADD COLUMN cards INTEGER NOT NULL DEFAULT 0;  -- Real ones.
ALTER TABLE tournaments ADD COLUMN waits_for_ready INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN round_dates TEXT NOT NULL DEFAULT '{}';  -- JSON, by number.
ALTER TABLE tournaments ADD COLUMN options TEXT NOT NULL DEFAULT '';
UPDATE tournaments SET options = (SELECT options FROM groups WHERE groups.id = group_id);

CREATE TEMP TABLE old_brackets AS
SELECT brackets.*, target, round_targets FROM brackets JOIN tournaments USING (id);
DROP TABLE brackets;
CREATE TABLE brackets (
    id INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
    stamp INTEGER NOT NULL,  -- Random, and new whenever this row, an entry or a match changes.
    kind TEXT NOT NULL,
    size INTEGER NOT NULL CHECK (size BETWEEN 2 AND 256),
    max_reentries INTEGER,
    third_place INTEGER NOT NULL,
    held INTEGER NOT NULL,
    before_start INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    last_entry_id INTEGER NOT NULL,
    last_bout_id INTEGER NOT NULL,
    target INTEGER NOT NULL,
    round_targets TEXT NOT NULL,  -- JSON, by a knock-out round's distance from the final.
    exact INTEGER NOT NULL DEFAULT 0,  -- The target is a number of deals.
    exact_rounds TEXT NOT NULL DEFAULT '[]',  -- JSON: the round_targets of which that holds.
    ties_stand INTEGER NOT NULL DEFAULT 0,
    entry_size INTEGER NOT NULL DEFAULT 2 CHECK (entry_size BETWEEN 1 AND 3),
    partners_by_lot INTEGER NOT NULL DEFAULT 0,
    rank_by TEXT NOT NULL DEFAULT 'wins',
    called_rounds INTEGER NOT NULL DEFAULT 0,
    twice INTEGER NOT NULL DEFAULT 0,
    groups INTEGER,
    rounds INTEGER,
    qualifiers INTEGER NOT NULL DEFAULT 2,
    finalists INTEGER NOT NULL DEFAULT 0,
    planned_rounds INTEGER NOT NULL DEFAULT 0,
    called_round INTEGER NOT NULL DEFAULT 0,
    cut_short INTEGER NOT NULL DEFAULT 0,
    CHECK (kind NOT IN ('fixed', 'reentry') OR size & (size - 1) = 0)
);
INSERT INTO brackets (
    id, stamp, kind, size, max_reentries, third_place, held, before_start, closed, last_entry_id,
    last_bout_id, target, round_targets
) SELECT * FROM old_brackets;
DROP TABLE old_brackets;
ALTER TABLE tournaments DROP COLUMN target;
ALTER TABLE tournaments DROP COLUMN round_targets;

-- A Swiss takes latecomers past its size.
DROP TRIGGER no_entry_past_the_size;
CREATE TRIGGER no_entry_past_the_size AFTER INSERT ON entries
WHEN (SELECT count(*) FROM entries WHERE tournament_id = NEW.tournament_id AND NOT removed)
    > (SELECT size FROM brackets WHERE id = NEW.tournament_id AND kind != 'swiss')
BEGIN SELECT raise(ABORT, 'the bracket is full'); END;

CREATE TEMP TABLE old_entry_players AS SELECT * FROM entry_players;
DROP TABLE entry_players;
CREATE TABLE entry_players (
    tournament_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    position INTEGER NOT NULL CHECK (position IN (0, 1, 2)),
    person_id INTEGER REFERENCES people ON UPDATE CASCADE,
    registered_id INTEGER REFERENCES people ON UPDATE CASCADE,  -- Before any substitute.
    computer INTEGER,
    live INTEGER NOT NULL,  -- The entry has a match to play.
    substitute_wanted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, entry_id, position),
    FOREIGN KEY (tournament_id, entry_id) REFERENCES entries ON DELETE CASCADE,
    CHECK ((person_id IS NULL) != (computer IS NULL))
) WITHOUT ROWID;
INSERT INTO entry_players SELECT * FROM old_entry_players;
DROP TABLE old_entry_players;
CREATE UNIQUE INDEX one_live_entry ON entry_players (tournament_id, person_id) WHERE live;
CREATE INDEX entries_by_person ON entry_players (person_id);
CREATE INDEX entries_by_registrant ON entry_players (registered_id);
-- Erasing someone changes these ids by cascade.
CREATE TRIGGER restamp_bracket AFTER UPDATE OF person_id, registered_id ON entry_players
BEGIN UPDATE brackets SET stamp = random() WHERE id = NEW.tournament_id; END;

CREATE TABLE teams (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    id INTEGER NOT NULL,
    name TEXT NOT NULL,
    PRIMARY KEY (tournament_id, id)
) WITHOUT ROWID;

-- An entry of a plain knock-out has no lot, and so none of these.
ALTER TABLE entries ADD COLUMN lot INTEGER;
ALTER TABLE entries ADD COLUMN team_id INTEGER;
ALTER TABLE entries ADD COLUMN group_number INTEGER;
ALTER TABLE entries ADD COLUMN withdrawn_from INTEGER;  -- A round.

-- Those who entered alone, and wait for the draw of partners.
CREATE TABLE unpaired (
    tournament_id INTEGER NOT NULL REFERENCES brackets ON DELETE CASCADE,
    position INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    PRIMARY KEY (tournament_id, position)
) WITHOUT ROWID;
CREATE INDEX unpaired_by_person ON unpaired (person_id);
CREATE TRIGGER restamp_unpaired AFTER UPDATE ON unpaired
BEGIN UPDATE brackets SET stamp = random() WHERE id = NEW.tournament_id; END;

ALTER TABLE bouts ADD COLUMN score_0 INTEGER;
ALTER TABLE bouts ADD COLUMN score_1 INTEGER;
UPDATE bouts SET (score_0, score_1) = (
    SELECT iif(won_by, min(score), max(score)), iif(won_by, max(score), min(score))
    FROM match_sides WHERE (tournament_id, match_id) = (bouts.tournament_id, bouts.id)
) WHERE won_by IS NOT NULL;

-- A match of a league, a group or a Swiss. Its id is from the same series as the bouts'.
CREATE TABLE fixtures (
    tournament_id INTEGER NOT NULL REFERENCES brackets ON DELETE CASCADE,
    id INTEGER NOT NULL,
    round INTEGER NOT NULL,
    entry_0 INTEGER NOT NULL,
    entry_1 INTEGER,  -- NULL for a bye.
    started INTEGER NOT NULL,
    score_0 INTEGER,
    score_1 INTEGER,
    forfeit_0 INTEGER NOT NULL,
    forfeit_1 INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, id)
) WITHOUT ROWID;

-- In a trio, the second who has agreed.
ALTER TABLE invitations ADD COLUMN partner_id INTEGER REFERENCES people ON UPDATE CASCADE;

-- Who has tapped Ready for a match that waits for that.
CREATE TABLE ready_players (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    PRIMARY KEY (tournament_id, match_id, person_id)
) WITHOUT ROWID;
CREATE INDEX ready_players_by_person ON ready_players (person_id);

-- Nights with real cards, the fee and the notice.
ALTER TABLE tournaments ADD COLUMN room_tables INTEGER;  -- NULL for as many as it takes.
ALTER TABLE tournaments ADD COLUMN round_minutes INTEGER;
ALTER TABLE tournaments ADD COLUMN fee INTEGER;  -- For each entry, in hundredths.
ALTER TABLE tournaments ADD COLUMN currency TEXT NOT NULL DEFAULT '€';
ALTER TABLE tournaments ADD COLUMN notice TEXT NOT NULL DEFAULT '';
ALTER TABLE entries ADD COLUMN free_since REAL;  -- When it last left a numbered table.

-- The matches that are at a numbered table.
CREATE TABLE table_calls (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    entry_0 INTEGER NOT NULL,
    entry_1 INTEGER NOT NULL,
    number INTEGER NOT NULL,
    called_at INTEGER NOT NULL,
    ends_at INTEGER,
    seconds_left INTEGER,  -- In place of ends_at, during a pause.
    holds_players INTEGER NOT NULL,  -- Their matches in other tournaments wait for it.
    PRIMARY KEY (tournament_id, match_id),
    UNIQUE (tournament_id, number)
) WITHOUT ROWID;

-- The score that each side of an undecided match has reported, its own first.
CREATE TABLE score_reports (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    opponent_id INTEGER NOT NULL,
    scored INTEGER NOT NULL,
    conceded INTEGER NOT NULL,
    disputed INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, match_id, entry_id)
) WITHOUT ROWID;

-- A match whose score was entered counts for the ranking through a table that has no deals.
CREATE TABLE entered_tables (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    match_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    PRIMARY KEY (tournament_id, match_id)
) WITHOUT ROWID;

-- Games for two to six. What is kept for each side is a JSON array, and `moves.card` may also
-- spell a bid or a suit. Columns are swapped in place, so no row that refers to a table is touched.
ALTER TABLE tables RENAME COLUMN players TO two_or_four;
ALTER TABLE tables ADD COLUMN players INTEGER NOT NULL DEFAULT 4 CHECK (players BETWEEN 2 AND 6);
ALTER TABLE tables ADD COLUMN totals TEXT NOT NULL DEFAULT '{}';
UPDATE tables SET players = two_or_four, totals = iif(finished_deals, json_object(
    'wins', json_array(wins_0, wins_1),
    'points', json_array(points_0, points_1)
), '{}');
ALTER TABLE tables DROP COLUMN two_or_four;
ALTER TABLE tables DROP COLUMN wins_0;
ALTER TABLE tables DROP COLUMN wins_1;
ALTER TABLE tables DROP COLUMN points_0;
ALTER TABLE tables DROP COLUMN points_1;
ALTER TABLE tables DROP COLUMN last_points_0;
ALTER TABLE tables ADD COLUMN exact INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN ties_stand INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN needs_winner INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN auction_options TEXT NOT NULL DEFAULT '';
ALTER TABLE tables ADD COLUMN latecomer_id INTEGER REFERENCES people ON UPDATE CASCADE;
CREATE INDEX tables_by_latecomer ON tables (latecomer_id) WHERE latecomer_id IS NOT NULL;
ALTER TABLE groups ADD COLUMN auction_options TEXT NOT NULL DEFAULT '';
ALTER TABLE seats ADD COLUMN concedes INTEGER NOT NULL DEFAULT 0;
ALTER TABLE deals ADD COLUMN doubled INTEGER NOT NULL DEFAULT 0;

ALTER TABLE results ADD COLUMN places TEXT NOT NULL DEFAULT '[]';
ALTER TABLE results ADD COLUMN points TEXT NOT NULL DEFAULT '[]';
UPDATE results
SET places = json_array(1 + winner, 2 - winner), points = json_array(points_0, points_1);
ALTER TABLE results DROP COLUMN winner;
ALTER TABLE results DROP COLUMN points_0;
ALTER TABLE results DROP COLUMN points_1;

-- Chiamata is ranked by itself. No table refers to these two.
ALTER TABLE standings RENAME TO old_standings;
CREATE TABLE standings (
    group_id INTEGER NOT NULL REFERENCES groups,
    game TEXT NOT NULL,  -- 'briscola' or 'chiamata'.
    period TEXT NOT NULL,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    points INTEGER NOT NULL,  -- In chiamata, the scores.
    mu REAL,
    sigma REAL,
    -- What people see: openskill's cautious estimate, scaled so that a newcomer has 1000.
    rating REAL AS (1000 + 40 * (mu - 3 * sigma)),
    PRIMARY KEY (group_id, game, period, person_id)
) WITHOUT ROWID;
INSERT INTO standings
SELECT group_id, 'briscola', period, person_id, matches, wins, deals, points, mu, sigma
FROM old_standings;
DROP TABLE old_standings;
CREATE INDEX standings_by_person ON standings (person_id, period);
ALTER TABLE practice RENAME TO old_practice;
CREATE TABLE practice (
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    game TEXT NOT NULL,
    period TEXT NOT NULL,
    matches INTEGER NOT NULL,
    wins INTEGER NOT NULL,
    deals INTEGER NOT NULL,
    points INTEGER NOT NULL,
    PRIMARY KEY (person_id, game, period)
) WITHOUT ROWID;
INSERT INTO practice
SELECT person_id, 'briscola', period, matches, wins, deals, points FROM old_practice;
DROP TABLE old_practice;

-- The live table: who follows a table on its page, and the time left on a clock that has stopped
-- while a turn goes back to the chat.
ALTER TABLE seats ADD COLUMN on_page INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tables ADD COLUMN seconds_left REAL;
CREATE INDEX seats_on_pages ON seats (table_id) WHERE on_page;

-- The wall page: the secret part of its link, while an organiser has it on.
ALTER TABLE tournaments ADD COLUMN wall_token TEXT;
CREATE UNIQUE INDEX tournaments_by_wall ON tournaments (wall_token) WHERE wall_token NOT NULL;

-- Tables for friends, and talk.
ALTER TABLE tables ADD COLUMN link_token TEXT;
CREATE TABLE removed_players (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    PRIMARY KEY (table_id, person_id)
) WITHOUT ROWID;
CREATE INDEX removed_players_by_person ON removed_players (person_id);
ALTER TABLE tables ADD COLUMN talk_allowed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE tournaments ADD COLUMN talk_allowed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE people ADD COLUMN mutes_talk INTEGER NOT NULL DEFAULT 0;
CREATE TABLE talk (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    table_id INTEGER REFERENCES tables ON DELETE CASCADE,  -- NULL until its author says which.
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    text TEXT NOT NULL,
    phrase TEXT,
    said_at REAL NOT NULL
);
CREATE INDEX talk_by_table ON talk (table_id);
CREATE INDEX talk_by_person ON talk (person_id);


-- Erasure follows every reference to a person.
CREATE INDEX handovers_by_person ON handovers (person_id);
CREATE INDEX substitutions_by_leaver ON substitutions (leaving_id);
CREATE INDEX substitutions_by_joiner ON substitutions (joining_id);
