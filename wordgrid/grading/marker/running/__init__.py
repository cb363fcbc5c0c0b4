"""Run a program on a case, within limits, and judge its output."""
