-- A table's round is data, and is worded when it is shown. It was text in English and Italian.
ALTER TABLE tables RENAME COLUMN stage TO round;
UPDATE tables SET round = CASE coalesce(json_extract(round, '$.en'), '')
    WHEN '' THEN 'null'
    WHEN 'Final' THEN '{"to_final": 0}'
    WHEN 'Semi-final' THEN '{"to_final": 1}'
    WHEN 'Quarter-final' THEN '{"to_final": 2}'
    WHEN 'Third place' THEN '{"is_third_place": true}'
    ELSE json_object('number', CAST(substr(json_extract(round, '$.en'), length('Round ')) AS INTEGER))
END;

-- Whoever chose no deck sees the group's in pictures. An earlier choice of French left no trace.
ALTER TABLE people ADD COLUMN has_chosen_deck INTEGER NOT NULL DEFAULT 0;
UPDATE people SET has_chosen_deck = deck != 'french';
