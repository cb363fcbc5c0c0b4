"""Cal Poly CPE 101: locate listed words in a 10x10 grid."""

from wordgrid.grading.courses.cpe101 import answers, rubric
from wordgrid.grading.courses.cpe101.feedback import diagnosis
from wordgrid.grading.courses.record import Course
from wordgrid.grading.marker.assignment import Assignment
from wordgrid.grading.marker.plan import Criterion, Feedback
from wordgrid.grading.marker.rubric import credit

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
    unreached=answers.unreached,
    rubric={
        "output": Criterion(30, credit.output),
        "answers": Criterion(40, rubric.answers, is_tested=rubric.lists_words),
        "tests": Criterion(20, rubric.tests),
        "files": Criterion(10, rubric.files),
    },
    feedback=Feedback(diagnosis.findings, diagnosis.smaller, diagnosis.probes),
)
