"""What one person or group may ask of the bot: all well above what people really do."""

TABLES_PER_PERSON = 10
TABLES_PER_GROUP = 50
TOURNAMENTS_PER_GROUP = 5
COMMANDS_A_MINUTE_PER_PERSON = 20
COMMANDS_A_MINUTE_PER_GROUP = 300
TAPS_A_MINUTE_PER_PERSON = 180
SIGNALS_PER_TRICK = 2
TALK_LENGTH = 120
TALK_LINES_A_MINUTE = 10  # For each person, at each table.
