-- Erasing a person changes their id, which without these would read every row of each table.
CREATE INDEX tables_by_opener ON tables (opener_id) WHERE opener_id NOT NULL;
CREATE INDEX former_seats_by_person ON former_seats (person_id);
CREATE INDEX actions_by_organiser ON organiser_actions (person_id);
