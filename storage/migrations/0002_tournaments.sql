CREATE TABLE tournaments (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER NOT NULL REFERENCES groups,
    thread_id INTEGER,
    opener_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    name TEXT NOT NULL,
    phase TEXT NOT NULL,
    paused INTEGER NOT NULL,
    needs_approval INTEGER NOT NULL,
    target INTEGER NOT NULL,
    round_targets TEXT NOT NULL,  -- JSON, by the round's distance from the final.
    round_deadlines TEXT NOT NULL,  -- Likewise.
    turn_seconds INTEGER,
    no_show_seconds INTEGER NOT NULL,
    starts_at REAL,
    closes_at REAL,
    opened_at REAL NOT NULL,
    ended_at REAL
);
CREATE INDEX tournaments_by_group ON tournaments (group_id);
CREATE UNIQUE INDEX one_live_tournament ON tournaments (group_id) WHERE phase = 'live';

CREATE TABLE brackets (
    id INTEGER PRIMARY KEY REFERENCES tournaments ON DELETE CASCADE,
    stamp INTEGER NOT NULL,  -- Random, and new whenever the bracket, an entry or a bout changes.
    kind TEXT NOT NULL,
    size INTEGER NOT NULL CHECK (size BETWEEN 2 AND 256 AND size & (size - 1) = 0),
    max_reentries INTEGER,
    third_place INTEGER NOT NULL,
    held INTEGER NOT NULL,
    before_start INTEGER NOT NULL,
    closed INTEGER NOT NULL,
    last_entry_id INTEGER NOT NULL,
    last_bout_id INTEGER NOT NULL
);

-- A re-entry is an entry like any other.
CREATE TABLE entries (
    tournament_id INTEGER NOT NULL REFERENCES brackets ON DELETE CASCADE,
    id INTEGER NOT NULL,
    made_at REAL NOT NULL,
    paid INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, id)
) WITHOUT ROWID;

CREATE TRIGGER no_entry_past_the_size AFTER INSERT ON entries
WHEN (SELECT count(*) FROM entries WHERE tournament_id = NEW.tournament_id)
    > (SELECT size FROM brackets WHERE id = NEW.tournament_id)
BEGIN SELECT raise(ABORT, 'the bracket is full'); END;

CREATE TABLE entry_players (
    tournament_id INTEGER NOT NULL,
    entry_id INTEGER NOT NULL,
    position INTEGER NOT NULL CHECK (position IN (0, 1)),
    person_id INTEGER REFERENCES people ON UPDATE CASCADE,
    registered_id INTEGER REFERENCES people ON UPDATE CASCADE,  -- Before any substitute.
    computer INTEGER,
    live INTEGER NOT NULL,  -- The entry has a match to play.
    substitute_wanted INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, entry_id, position),
    FOREIGN KEY (tournament_id, entry_id) REFERENCES entries ON DELETE CASCADE,
    CHECK ((person_id IS NULL) != (computer IS NULL))
) WITHOUT ROWID;
CREATE UNIQUE INDEX one_live_entry ON entry_players (tournament_id, person_id) WHERE live;
CREATE INDEX entries_by_person ON entry_players (person_id);
CREATE INDEX entries_by_registrant ON entry_players (registered_id);

-- Erasing someone changes these ids by cascade.
CREATE TRIGGER restamp_bracket AFTER UPDATE OF person_id, registered_id ON entry_players
BEGIN UPDATE brackets SET stamp = random() WHERE id = NEW.tournament_id; END;

CREATE TABLE bouts (
    tournament_id INTEGER NOT NULL REFERENCES brackets ON DELETE CASCADE,
    id INTEGER NOT NULL,
    origin_0 TEXT NOT NULL,
    ref_0 INTEGER NOT NULL,
    origin_1 TEXT NOT NULL,
    ref_1 INTEGER NOT NULL,
    role TEXT NOT NULL,
    won_by INTEGER CHECK (won_by IN (0, 1)),
    forfeit_0 INTEGER NOT NULL,
    forfeit_1 INTEGER NOT NULL,
    relaid INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, id)
) WITHOUT ROWID;

-- The table at which a bout is played, with the entry on each of the table's sides.
CREATE TABLE bout_tables (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    bout_id INTEGER NOT NULL,
    table_id INTEGER NOT NULL UNIQUE REFERENCES tables ON DELETE CASCADE,
    entry_0 INTEGER NOT NULL,
    entry_1 INTEGER NOT NULL,
    PRIMARY KEY (tournament_id, bout_id)
) WITHOUT ROWID;

-- Whoever has had to do with a tournament in its group, and so may act on it in private.
CREATE TABLE followers (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    organises INTEGER NOT NULL DEFAULT 0,  -- They are told what needs an organiser.
    gone_home INTEGER NOT NULL DEFAULT 0,
    PRIMARY KEY (tournament_id, person_id)
) WITHOUT ROWID;
CREATE INDEX followers_by_person ON followers (person_id);

-- A wish to enter, which holds no place. With no invitee, its maker is looking for a partner.
CREATE TABLE invitations (
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    inviter_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    invitee_id INTEGER REFERENCES people ON UPDATE CASCADE,
    username TEXT,  -- The invitee's, if that is how they were named.
    anyone INTEGER NOT NULL,  -- Any partner will do.
    agreed INTEGER NOT NULL,  -- Both have, and it waits for an organiser.
    made_at REAL NOT NULL,
    PRIMARY KEY (tournament_id, inviter_id),
    CHECK (inviter_id IS NOT invitee_id)
);

CREATE TABLE organiser_actions (
    id INTEGER PRIMARY KEY,
    tournament_id INTEGER NOT NULL REFERENCES tournaments ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    action TEXT NOT NULL,
    entry_id INTEGER,
    detail TEXT NOT NULL,
    made_at REAL NOT NULL
);
CREATE INDEX actions_by_tournament ON organiser_actions (tournament_id);
