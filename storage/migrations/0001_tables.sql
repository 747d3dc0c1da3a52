-- Times are seconds since the epoch. Every reference to a person cascades on update, because
-- erasing someone moves their history to a nameless id.

CREATE TABLE people (
    id INTEGER PRIMARY KEY,  -- Telegram's.
    first_name TEXT NOT NULL,
    last_name TEXT NOT NULL,
    username TEXT COLLATE NOCASE UNIQUE,
    app_language TEXT,
    chosen_language TEXT,
    deck TEXT NOT NULL,
    level TEXT NOT NULL,
    reachable INTEGER NOT NULL
);

CREATE TABLE groups (
    id INTEGER PRIMARY KEY AUTOINCREMENT,  -- Ours, since Telegram's changes for a supergroup.
    chat_id INTEGER NOT NULL UNIQUE,
    former_chat_id INTEGER UNIQUE,
    title TEXT NOT NULL,
    is_supergroup INTEGER NOT NULL,
    added_by INTEGER REFERENCES people ON UPDATE CASCADE,
    language TEXT,
    deck TEXT NOT NULL,
    options TEXT NOT NULL,
    turn_seconds INTEGER,
    only_admins_organise INTEGER NOT NULL,
    time_zone TEXT
);

CREATE TABLE tables (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    group_id INTEGER REFERENCES groups,
    thread_id INTEGER,
    number INTEGER NOT NULL,
    opener_id INTEGER REFERENCES people ON UPDATE CASCADE,
    tournament_id INTEGER,
    stage TEXT NOT NULL,
    players INTEGER NOT NULL CHECK (players IN (2, 4)),
    target INTEGER NOT NULL,
    options TEXT NOT NULL,
    turn_seconds INTEGER,
    no_show_seconds INTEGER,
    status TEXT NOT NULL,
    on_hold INTEGER NOT NULL,
    clock_started INTEGER NOT NULL,
    deal_number INTEGER NOT NULL,
    finished_deals INTEGER NOT NULL,
    wins_0 INTEGER NOT NULL,
    wins_1 INTEGER NOT NULL,
    points_0 INTEGER NOT NULL,
    points_1 INTEGER NOT NULL,
    last_points_0 INTEGER,
    ending TEXT,
    winner INTEGER,
    rematch_id INTEGER REFERENCES tables ON DELETE SET NULL,
    opened_at REAL NOT NULL,
    ended_at REAL
);
CREATE INDEX live_tables ON tables (group_id) WHERE status != 'ended';
CREATE INDEX rematches ON tables (rematch_id) WHERE rematch_id IS NOT NULL;

CREATE TABLE seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    person_id INTEGER REFERENCES people ON UPDATE CASCADE,
    level TEXT,
    computer_name TEXT,
    away INTEGER NOT NULL,
    substitute_invited INTEGER NOT NULL,
    time_outs INTEGER NOT NULL,
    has_had_turn INTEGER NOT NULL,
    tapped_at REAL,
    PRIMARY KEY (table_id, seat),
    CHECK ((person_id IS NULL) != (level IS NULL))
) WITHOUT ROWID;
CREATE UNIQUE INDEX seats_by_person ON seats (person_id, table_id) WHERE person_id IS NOT NULL;

-- Whoever gave way to a substitute has seen that hand, and may never take another at the table.
CREATE TABLE former_seats (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    seat INTEGER NOT NULL,
    PRIMARY KEY (table_id, person_id)
) WITHOUT ROWID;

CREATE TABLE deals (
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    number INTEGER NOT NULL,  -- From 1.
    dealer INTEGER NOT NULL,
    deck TEXT NOT NULL,
    salt TEXT NOT NULL,
    PRIMARY KEY (table_id, number)
) WITHOUT ROWID;

CREATE TABLE moves (
    table_id INTEGER NOT NULL,
    deal INTEGER NOT NULL,
    move INTEGER NOT NULL,  -- From 0.
    card TEXT NOT NULL,
    by_computer INTEGER NOT NULL,
    PRIMARY KEY (table_id, deal, move),
    FOREIGN KEY (table_id, deal) REFERENCES deals ON DELETE CASCADE
) WITHOUT ROWID;

-- Only those of a deal in play.
CREATE TABLE signals (
    id INTEGER PRIMARY KEY,
    table_id INTEGER NOT NULL REFERENCES tables ON DELETE CASCADE,
    seat INTEGER NOT NULL,
    move INTEGER NOT NULL,
    signal TEXT NOT NULL
);
CREATE INDEX signals_by_table ON signals (table_id);

-- A message that is still to be sent, or that is kept up to date.
CREATE TABLE messages (
    id INTEGER PRIMARY KEY,
    key TEXT NOT NULL,
    chat_id INTEGER NOT NULL,
    thread_id INTEGER,
    screen TEXT NOT NULL,  -- What to draw, as JSON.
    merges INTEGER NOT NULL,
    follows_chat INTEGER NOT NULL,
    urgency INTEGER,  -- NULL while the message is up to date.
    stale_since REAL,
    version INTEGER NOT NULL DEFAULT 0,
    reposts INTEGER NOT NULL,  -- Requests to send it anew that are still unmet.
    message_id INTEGER,
    has_photo INTEGER NOT NULL,
    digest TEXT,
    posted_at REAL NOT NULL DEFAULT 0,
    buried_by INTEGER NOT NULL DEFAULT 0,
    UNIQUE (key, chat_id)
);
CREATE INDEX messages_by_chat ON messages (chat_id);

-- What Telegram has refused in a group, so that it is not tried again for a while.
CREATE TABLE obstacles (
    chat_id INTEGER NOT NULL,
    thread_id INTEGER NOT NULL,  -- 0 for the whole chat.
    kind TEXT NOT NULL,
    until REAL NOT NULL,
    PRIMARY KEY (chat_id, thread_id, kind)
) WITHOUT ROWID;

CREATE TABLE deadlines (
    subject INTEGER NOT NULL,
    kind TEXT NOT NULL,
    detail TEXT NOT NULL,
    due_at REAL NOT NULL,
    counted_from REAL,  -- Set for a player's time, which stops while the bot cannot hear.
    PRIMARY KEY (subject, kind, detail)
) WITHOUT ROWID;
CREATE INDEX deadlines_by_time ON deadlines (due_at);

CREATE TABLE inbox (
    id INTEGER PRIMARY KEY,
    update_id INTEGER NOT NULL UNIQUE,
    received_at REAL NOT NULL,
    event TEXT  -- NULL once handled: the row stays, to recognise a second delivery.
);
CREATE INDEX unhandled ON inbox (id) WHERE event IS NOT NULL;

-- A command or tap that waits for its sender to press Start, or to say who they are.
CREATE TABLE intents (
    token TEXT PRIMARY KEY,
    person_id INTEGER,
    event TEXT NOT NULL,
    made_at REAL NOT NULL
) WITHOUT ROWID;

CREATE TABLE hearing (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    heard_at REAL NOT NULL
);
