"""The parts of a rubric that belong to no course. `unit_tests/` has one more.

credit     what a part earns, and the parts `output`, `checks` and `files`
header     a name, an ID and an address in the opening comments
structure  what those, and a course's own parts, read in a source file
"""
