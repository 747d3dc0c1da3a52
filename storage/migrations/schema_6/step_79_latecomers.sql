-- Only a kind that draws all its matches at once has no room for a latecomer.
DROP TRIGGER no_entry_past_the_size;
CREATE TRIGGER no_entry_past_the_size AFTER INSERT ON entries
WHEN (SELECT count(*) FROM entries WHERE tournament_id = NEW.tournament_id AND NOT removed) > (
    SELECT json_extract(settings, '$.size') FROM tournaments WHERE id = NEW.tournament_id
    AND json_extract(settings, '$.kind') IN ('fixed', 'reentry', 'league', 'groups')
)
BEGIN SELECT raise(ABORT, 'the bracket is full'); END;
