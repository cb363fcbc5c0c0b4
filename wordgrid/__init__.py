"""A word-search solver, and the tools for teaching two course assignments."""

__version__ = "1.0.0"
