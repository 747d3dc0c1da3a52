ALTER TABLE people ADD COLUMN teaching TEXT NOT NULL DEFAULT 'new';
ALTER TABLE people ADD COLUMN rules_learnt TEXT NOT NULL DEFAULT '';
-- Whoever has had a seat is no newcomer.
UPDATE people SET teaching = 'off' WHERE id IN (SELECT person_id FROM seats);
