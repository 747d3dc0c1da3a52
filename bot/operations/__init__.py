"""What the operator sees and sets: the environment, logs, ports, health and metrics."""
