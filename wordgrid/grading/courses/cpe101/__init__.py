"""Cal Poly CPE 101: locate listed words in a 10x10 grid."""

from wordgrid.grading.courses.cpe101 import rubric
from wordgrid.grading.courses.cpe101.feedback import diagnosis
from wordgrid.grading.courses.record import Course
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.plan import Criterion, Feedback
from wordgrid.grading.marker.rubric import credit
from wordgrid.grading.marker.unit_tests import catching

COURSE = Course(
    name="cpe101",
    assignment=Assignment(
        program="word_finder.py",
        module="funcs.py",
        tests="funcs_tests.py",
        input_prefix="puzzle",
    ),
    output_prefix="output",
    ends_with_break=lambda last_line: True,
    rubric={
        "output": Criterion(30, credit.output),
        "answers": Criterion(40, rubric.answers, is_tested=rubric.lists_words),
        "tests": Criterion(20, catching.credit),
        "files": Criterion(10, rubric.files),
    },
    feedback=Feedback(diagnosis.findings, diagnosis.smaller, diagnosis.probes),
)
