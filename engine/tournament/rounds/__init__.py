"""The stage of rounds, which a `Draw` lays out and which ends in standings."""
