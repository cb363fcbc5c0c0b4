"""`wordgrid autograder`: `building` packs the zip, and `gradescope` is what it runs."""
