"""The staff's side of the course. It uses our solution, so students never get it."""

from wordgrid.grading.courses.cpe101.staff.cases import inputs
from wordgrid.grading.courses.cpe101.staff.solution import doubts, output

__all__ = ["doubts", "inputs", "output"]
