"""Arguments that the grading commands share."""

import argparse

TIMEOUT = 10  # seconds for a case, unless staff choose otherwise


def seconds(text: str) -> float:
    """Return a time limit."""
    try:
        if 0 < float(text) < float("inf"):
            return float(text)
    except ValueError:
        pass
    raise argparse.ArgumentTypeError(f"{text!r} is not a positive number of seconds")
