"""What benchmarks share: a bot in its own process, people who play, and tables of figures."""
