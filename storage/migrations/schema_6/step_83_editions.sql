-- A tournament that an earlier release opened keeps the rules that it began with.
UPDATE tournaments SET settings = json_set(settings, '$.edition', 1);
