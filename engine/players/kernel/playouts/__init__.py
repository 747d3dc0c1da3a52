"""The compiled part of the strong player for three, five and six players."""
