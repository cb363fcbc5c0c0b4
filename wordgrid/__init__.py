"""A word-search solver, and the tools for teaching two course assignments."""

__version__ = "2.0.0"
