"""Tournaments: one store for each thing that is kept of them."""
