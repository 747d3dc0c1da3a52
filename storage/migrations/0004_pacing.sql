-- The last minute's messages, so that a restart does not forget what the flood limits have left.
CREATE TABLE recent_calls (
    at REAL NOT NULL,
    chat_id INTEGER NOT NULL,
    urgency INTEGER  -- NULL for a 429, which holds its chat until `at`.
);
CREATE INDEX recent_calls_by_time ON recent_calls (at);

CREATE INDEX players_deadlines ON deadlines (due_at) WHERE counted_from IS NOT NULL;
