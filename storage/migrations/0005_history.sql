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
