DROP TABLE old_match_players;
DROP TABLE match_sides;
DROP TABLE match_results;
DROP TABLE bouts;
DROP TABLE fixtures;
ALTER TABLE tournaments DROP COLUMN history_stamp;
ALTER TABLE brackets RENAME COLUMN last_bout_id TO last_match_id;
ALTER TABLE brackets RENAME TO competitions;

-- Inside a string of someone's own words, the quotes would have backslashes before them.
UPDATE messages SET screen = replace(screen, '"bout":', '"match":');
