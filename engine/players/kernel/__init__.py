"""The compiled part of the strong player. Importing any module here loads numba."""
