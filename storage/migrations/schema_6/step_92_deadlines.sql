-- A player's time is in `players_deadlines` already, and each index adds pages to a card's commit.
DROP INDEX deadlines_by_time;
CREATE INDEX other_deadlines ON deadlines (due_at) WHERE counted_from IS NULL;
