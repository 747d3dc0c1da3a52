"""People and their groups: who they are, their settings and their rankings."""
