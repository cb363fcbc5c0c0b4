"""For working on the project; never installed.

bench/     `make bench`
hand_ins/  `make submission`
"""
