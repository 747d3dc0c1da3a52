-- A team in which every entry has an erased player, or that has no entry left, loses its name.
UPDATE teams SET name = '' WHERE NOT EXISTS (
    SELECT 1 FROM entries WHERE tournament_id = teams.tournament_id AND team_id = teams.id
    AND status NOT IN ('taken_back', 'reinstated') AND NOT EXISTS (
        SELECT 1 FROM entry_players JOIN people ON people.id IN (person_id, registered_id)
        WHERE tournament_id = entries.tournament_id AND entry_id = entries.id AND first_name = ''
    )
);
