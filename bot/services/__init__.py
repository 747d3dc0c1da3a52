"""Use cases. Each takes typed values, raises `errors` and emits `events`; none knows of a chat."""
