"""`wordgrid generate`: `writing` makes the folder, and `recording` runs a solution."""
