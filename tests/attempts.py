"""Put a one-file program through the marker's own steps, short of the points."""

from functools import cache

from support import program_in
from wordgrid.grading import loading
from wordgrid.grading.marker.feedback import explaining
from wordgrid.grading.marker.work.contents import Entry


@cache
def plan_in(folder):
    return loading.load(folder).plan


def program_of(source, folder):
    assignment = plan_in(folder).assignment
    return program_in({assignment.program: Entry(1, source.encode)}, assignment)


def attempts(source, folder):
    """Yield a program's attempt at each case in a folder, as it is asked for."""
    yield from map(program_of(source, folder).attempt, plan_in(folder).cases)


def mistakes_in(tried, folder):
    return explaining.mistakes(tried, plan_in(folder).feedback)


def explanation(source, tried, folder):
    """Return what a program is told, without a search for smaller inputs."""
    rules = plan_in(folder).feedback._replace(smaller=lambda *_: ())
    found = mistakes_in(tried, folder)
    return explaining.explain(found, tried, program_of(source, folder), rules).text
