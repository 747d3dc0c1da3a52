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
