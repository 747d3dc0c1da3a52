ALTER TABLE followers ADD COLUMN appointed INTEGER NOT NULL DEFAULT 0;  -- As a co-organiser.
ALTER TABLE followers ADD COLUMN here_at REAL;  -- When they checked in.

ALTER TABLE entries ADD COLUMN fee INTEGER NOT NULL DEFAULT 0;  -- What it owes, or has paid.
ALTER TABLE entries ADD COLUMN paid_at REAL;
ALTER TABLE entries ADD COLUMN taker_id INTEGER REFERENCES people ON UPDATE CASCADE;
CREATE INDEX entries_by_taker ON entries (taker_id) WHERE taker_id NOT NULL;

-- Earlier ticks take the fee as it stands. The log knows when they were made, and by whom.
UPDATE entries SET fee = coalesce(
    (SELECT json_extract(settings, '$.fee') FROM tournaments WHERE id = tournament_id), 0
);
UPDATE entries SET (paid_at, taker_id) = (
    SELECT made_at, person_id FROM organiser_actions AS logged
    WHERE (logged.tournament_id, entry_id, action) = (entries.tournament_id, entries.id, 'paid')
    ORDER BY logged.id DESC LIMIT 1
) WHERE paid;
