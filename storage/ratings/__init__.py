"""Rankings and other figures, kept as running totals."""
