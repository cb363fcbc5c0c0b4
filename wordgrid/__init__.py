"""A word-search solver, and the tools for teaching two course assignments."""

from wordgrid import _moved  # noqa: F401

__version__ = "1.2.0"
