"""Fill one column of a course site's own gradebook export.

scores    what `grade` wrote
matching  whose row is whose
columns   which column is meant, and its maximum
filling   puts each mark in its cell, or says why not
reports   the feedback that goes with a mark
"""
