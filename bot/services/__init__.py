"""Use cases. Each changes stored state and marks screens as out of date; none sends."""
