"""What the pace and scale benchmarks share: a bot in its own process, and people who play."""
