"""A word-search solver, and a grader for first-year Python assignments."""

__version__ = "4.0.0"
