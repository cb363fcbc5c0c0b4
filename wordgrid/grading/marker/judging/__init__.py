"""Decide what an outcome earns.

judge      the one function that does: a case and an outcome in, and a verdict out
verdict    its result
comparing  one output against the expected one
alignment  which line stands for which
outputs    for a course's own rubric: outputs apart from spacing and extra text
"""
