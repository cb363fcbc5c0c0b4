"""Decide what an outcome earns.

judge        the one function that does: a case and an outcome in, and a verdict out
verdict      its result
comparing    the cheapest set of slips under which two outputs agree
slips        what each of those forgives
lines, rows  an output without its prompts; two lines side by side
alignment    which line of a wrong answer stands for which
outputs      for a course's own rubric: outputs apart from spacing and extra text
"""
