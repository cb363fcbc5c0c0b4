"""Solve a word search.

command            the arguments, and the steps in order
layout, reading/   find the grid and the list in a file
board, dictionary  a grid's cells; the words to try where there is no list
solution           where each word lies
report, svg        the answers as text or JSON, and as a picture
"""

from wordgrid.solve.solution import Solution

__all__ = ["Solution"]
