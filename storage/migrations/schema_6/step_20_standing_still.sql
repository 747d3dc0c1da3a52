-- Why a tournament was cancelled. An organiser's cancellation is in the log, so any other was for
-- standing still.
ALTER TABLE tournaments ADD COLUMN cancellation TEXT;

UPDATE tournaments SET cancellation = CASE
    WHEN id IN (SELECT tournament_id FROM organiser_actions WHERE action = 'cancel')
        THEN 'organiser'
    WHEN id IN (
        SELECT tournament_id FROM entries WHERE paid
        UNION SELECT tournament_id FROM match_sides WHERE score NOT NULL
        UNION SELECT tournament_id FROM tables WHERE finished_deals
    ) THEN 'put_aside'
    ELSE 'idle'
END WHERE phase = 'cancelled';

-- The waits that end a table or a tournament now stop while the bot is off.
UPDATE deadlines SET counted_from = coalesce((SELECT heard_at FROM hearing), due_at)
WHERE kind IN ('expiry', 'tournament_expiry') AND counted_from IS NULL;

UPDATE deadlines SET detail = due_at WHERE kind = 'tournament_expiry';

INSERT INTO deadlines
SELECT subject, 'tournament_idle', due_at - 2 * 24 * 3600, due_at - 2 * 24 * 3600, counted_from
FROM deadlines WHERE kind = 'tournament_expiry';

-- The organisers of those that were lost with results or payments hear that they can go on.
INSERT INTO deadlines
SELECT id, 'tournament_idle', '', 0, NULL FROM tournaments WHERE cancellation = 'put_aside';
