"""Tests of a program's functions.

catching    the part `tests`: the share of planted bugs that a student's tests catch
bugs        where those can be planted
checks      the staff's own tests, as cases; `withholding` keeps hidden ones so
suite       what can be told of a test file without running it
suite_runs  runs one in the `harness/`, and reads what that reports
"""
