"""`building` writes each course's hand-in, and `splicing` cuts funcs.py to fit."""
