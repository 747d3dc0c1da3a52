"""Computer players. Each gets its seat's view and a source of randomness, and nothing else."""
