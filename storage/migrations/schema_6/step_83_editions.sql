-- A tournament that an earlier release opened keeps the rules that it began with.
UPDATE tournaments SET settings = json_set(settings, '$.edition', 1);

-- JSON: for each tie that was settled by hand, whether it is of teams, its members, and their order.
ALTER TABLE competitions ADD COLUMN settled_ties TEXT NOT NULL DEFAULT '[]';
