"""A small class, as each course site hands it to staff.

Of its students, the first is right, the second is wrong, and the third has
handed in nothing usable.
"""

from mistakes import wrong
from oracle import SOURCES
from support import zipped

RIGHT = SOURCES["word_finder.py"]
WRONG = wrong("word_finder.py", "no UP")
DRIVER = "import funcs\nfuncs.main()\n"
UUID = "0a1b2c3d-0000-4000-8000-123456789abc"
EARLY, LATE = "attempt_2026-03-01-09-00-00", "attempt_2026-03-02-08-00-00"

DOWNLOADS = {
    "Canvas": {
        "学生_one_11_501_word_finder-2.py": DRIVER,
        f"学生_one_11_502_funcs-{UUID}.py": RIGHT,
        "two_LATE_12_503_p_4_1.zip": zipped({"p_4_1/word_finder.py": WRONG}),
        "three_13_text.html": "<p>Sorry</p>",
    },
    "Blackboard": {
        f"P_4_s_11_{EARLY}_word_finder.py": WRONG,
        f"P_4_s_11_{LATE}_word_finder.py": RIGHT,
        f"P_4_s_11_{LATE}.txt": "Name: Student (One) (s_11)\r\nAssignment: P_4\r\n",
        f"P_4_s_12_{EARLY}_word_finder.py": WRONG,
        f"P_4_s_13_{LATE}.txt": "Name: Student Three (s_13)\r\n",
    },
    "Moodle": {
        "Student One_11_assignsubmission_file/word_finder.py": DRIVER,
        "Student One_11_assignsubmission_file/funcs.py": RIGHT,
        "Student Two_12_assignsubmission_file_word_finder.py": WRONG,
        "Student Two_13_assignsubmission_file_/work.zip": b"PK\3\4 cut short",
    },
    "Gradescope": {
        "assignment_9_export/submission_11/word_finder.py": RIGHT,
        "assignment_9_export/submission_12/word_finder.py": WRONG,
        "assignment_9_export/submission_13/Word_Finder.py": RIGHT,
        "assignment_9_export/submission_metadata.yml": "---\n",
    },
}
