-- A page that goes silent pauses its player's clock, once in a deal.
ALTER TABLE seats ADD COLUMN offline INTEGER NOT NULL DEFAULT 0;
ALTER TABLE seats ADD COLUMN paused_in_deal INTEGER;
ALTER TABLE tables ADD COLUMN clock_paused INTEGER NOT NULL DEFAULT 0;
