"""Run a program within limits. Nothing here knows what it ought to print.

run              the two records: a run, and its outcome
runner           the one way to get from the first to the second
scratch          its folder
start, prompts   what runs first: it seeds `random`, and notes each input()
packages         what may be imported beyond the standard library
cache            outcomes that are known already
processes, disk  the limits
launcher, pipes  what starts a process, and what collects its output
sandbox/, probe  what confines a run, and the proof that it does
jobs             several at once
"""
