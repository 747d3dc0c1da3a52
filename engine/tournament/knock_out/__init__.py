"""The knock-out stage: a bracket whose matches name where their sides come from."""
