-- An organiser has said that a guest is this member.
CREATE TABLE joined_guests (
    guest_id INTEGER PRIMARY KEY REFERENCES people ON UPDATE CASCADE,
    person_id INTEGER NOT NULL REFERENCES people ON UPDATE CASCADE,
    group_id INTEGER NOT NULL REFERENCES groups,
    name TEXT -- The guest's, which now means the member. NULL until they accept.
);
CREATE INDEX joined_guests_by_person ON joined_guests (person_id);
CREATE INDEX joined_guests_by_group ON joined_guests (group_id);

-- A ranking whose matches after this result have yet to be rated again.
CREATE TABLE stale_rankings (
    group_id INTEGER NOT NULL REFERENCES groups,
    game TEXT NOT NULL,
    after_id INTEGER NOT NULL,
    PRIMARY KEY (group_id, game)
) WITHOUT ROWID;

CREATE INDEX nameless_people ON people (id) WHERE first_name = '';
