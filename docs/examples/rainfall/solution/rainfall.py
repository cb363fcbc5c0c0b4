"""Usage: rainfall.py READINGS SUMMARY. Add up each town's rain, and save the totals."""

import csv
import sys

if len(sys.argv) != 3:
    sys.exit("Usage: rainfall.py READINGS SUMMARY")

totals = {}
try:
    with open(sys.argv[1]) as readings:
        for town, millimetres in csv.reader(readings):
            totals[town] = totals.get(town, 0) + float(millimetres)
except FileNotFoundError:
    sys.exit(f"Cannot read {sys.argv[1]}")

with open(sys.argv[2], "w") as summary:
    for town in sorted(totals):
        summary.write(f"{town},{totals[town]:.1f}\n")
print("Towns:", len(totals))
