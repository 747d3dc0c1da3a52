-- Only the messages about tables are forgotten with age.
DROP INDEX subjects_by_age;
CREATE INDEX subjects_by_age ON subjects (sent_at) WHERE kind = 'table';

-- The places that a knock-out had before it shrank to fit, which the next one offers again.
ALTER TABLE tournaments ADD COLUMN offered_size INTEGER;
