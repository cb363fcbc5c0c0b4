"""Small assignments that have nothing to do with grids, and ways to grade them."""

import re
import sys

from support import output, table, wordgrid

PROMPTS = """name = input("Name: ")
age = int(input("Age: "))
print(f"Hello, {name}")
print("adult" if age >= 18 else "not adult")
print(100 - age)
"""
DATA = """import csv, sys
prices = dict(csv.reader(open("shop/prices.csv", encoding="utf-8-sig")))
for line in sys.stdin:
    item, count = line.rstrip("\\n").split("\\t")
    print(item, int(prices[item]) * int(count))
"""
STATS = """def mean(xs):
    if not xs:
        return 0
    return sum(xs) / len(xs)
def median(xs):
    xs = sorted(xs)
    if not xs:
        return 0
    if len(xs) % 2:
        return xs[len(xs) // 2]
    return mean(xs[len(xs) // 2 - 1 : len(xs) // 2 + 1])
"""
STATS_TESTS = """from stats import *
assert mean([]) == 0 and mean([1, 3]) == 2
assert median([]) == 0 and median([9, 1, 2]) == 2 and median([1, 2, 4, 9]) == 3
"""
ASSIGNMENTS = {
    "prompts": {
        "mine/lab3.py": PROMPTS,
        "in/child.txt": "\ufeffKit\r\n7\r\n",
        "in/score": "Alex\n85\n",
        "in/=a [1]": "Sam Lee\n18",
        "in/.DS_Store": "\0",
    },
    "data": {
        "mine/lab3.py": DATA,
        "in/1": "tea\t2\n",
        "in/2": "jam\t1\ntea\t5\n",
        "given/shop/prices.csv": "\ufefftea,3\r\njam,4\r\n",
    },
    "tests": {
        "mine/lab3.py": "from stats import *\nprint(median(map(int, input().split())))",
        "mine/stats.py": STATS,
        "mine/stats_tests.py": STATS_TESTS,
        "in/odd": "3 1 2\n",
        "in/even": "1 2 3 4\n",
    },
}


def write(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(text.encode() if isinstance(text, str) else text)
    return folder


def generating(folder, name, **changes):
    write(folder, ASSIGNMENTS[name] | changes)
    data = ["--data", folder / "given"] if (folder / "given").exists() else []
    paths = ["--inputs", folder / "in", "--out", folder / "cases", *data]
    return wordgrid("generate", "--solution", folder / "mine/lab3.py", *paths)


def cases_of(folder, name):
    output(generating(folder, name))
    return folder / "cases"


def recording(folder, files, *more):
    """Write mine/lab.py and whatever else is given, and run generate on them."""
    write(folder, files)
    options = ["--solution", folder / "mine/lab.py", "--out", folder / "cases", *more]
    for option, name in (
        ("--inputs", "in"),
        ("--data", "given"),
        ("--checks", "test_lab.py"),
    ):
        if (folder / name).exists():
            options += [option, folder / name]
    return wordgrid("generate", *options)


def recorded(folder, files):
    done = recording(folder, files)
    assert done.returncode == 0, done.stderr
    return folder / "cases"


def graded(folder, source, *more):
    """Return the share that a lab.py earns on the cases there, and its report."""
    write(folder, {"student/lab.py": source})
    scores = folder / "scores.csv"
    options = ["--cases", folder / "cases", "--csv", scores, *more]
    done = wordgrid("grade", folder / "student", *options)
    assert done.returncode == 0, done.stderr
    (row,) = table(scores)
    return round(float(row["score"]) / float(row["max_score"]), 2), done.stdout


def pasted(report):
    """Return a report's first command, for this Python."""
    command = re.search(r"your folder.*:\n\n((?s:.*?))\n\n", report)[1]
    return command.replace("python3", f"'{sys.executable}'")
