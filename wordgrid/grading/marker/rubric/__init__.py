"""The parts of a rubric that belong to no course.

credit      what a part earns, and the parts `output` and `files`
header      a name, an ID and an address in the opening comments
unit_tests  the student's own tests, by the `bugs` that they catch in the `harness`
structure   what those, and a course's own parts, read in a source file
"""
