"""What both products use.

console            messages on stderr, Ctrl-C, and how a command ends
files, saving      reading what users name; writing without destroying anything
sheets, workbooks  CSV and .xlsx
dice               random choices that are the same everywhere
course_files       the way to funcs.py and the two drivers
"""
