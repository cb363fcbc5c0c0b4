"""Find the program in whatever one student handed in."""
