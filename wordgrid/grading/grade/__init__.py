"""The staff's side of grading: who handed in what and when, and the class's marks."""
