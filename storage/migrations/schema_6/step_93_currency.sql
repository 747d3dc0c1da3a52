-- An entry's fee keeps its currency when the tournament's changes.

ALTER TABLE entries ADD COLUMN currency TEXT NOT NULL DEFAULT '€';
UPDATE entries SET currency = coalesce(
    (SELECT json_extract(settings, '$.currency') FROM tournaments WHERE id = tournament_id), '€'
);
