"""Find each copy of the program in whatever one student handed in."""
