"""What only staff use. None of it goes into a checker or an autograder."""
