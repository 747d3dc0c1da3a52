"""The English catalogue, which also fixes the shape of the others."""
