"""Fixtures that several test files use."""

import os
import shutil
import tempfile
from pathlib import Path

import pytest

from support import ROOT
from wordgrid.grading.prepare.generate.course_cases import generate


@pytest.fixture
def checkout(tmp_path):
    """A copy of the project, free to be built in."""
    ignore = shutil.ignore_patterns(".*", "build", "dist", "__pycache__")
    return shutil.copytree(ROOT, tmp_path / "a checkout", ignore=ignore)


@pytest.fixture
def case_folder(tmp_path):
    """Make a case folder from some of the project's inputs."""

    def case_folder(*names):
        folder = tmp_path / "my cases"
        for part in ("inputs", "expected"):
            (folder / part).mkdir(parents=True)
        for name in names:
            shutil.copy(ROOT / "inputs" / name, folder / "inputs")
            if not name.endswith(".txt"):
                expected = name.replace("puzzle", "output") if name[0] == "p" else name
                shutil.copy(ROOT / "expected" / expected, folder / "expected")
        return folder

    return case_folder


@pytest.fixture
def submit(tmp_path):
    """Make a submission of one file."""

    def submit(source, program="word_finder.py", name="student"):
        (tmp_path / name).mkdir(parents=True, exist_ok=True)
        (tmp_path / name / program).write_text(source, "utf-8")
        return tmp_path / name

    return submit


@pytest.fixture(scope="session")
def generated(tmp_path_factory):
    """A folder of 20 generated cases for each program, not to be changed."""
    folders = {}
    for program, course in (("word_finder.py", "cpe101"), ("puzzle.py", "csci1040")):
        folders[program] = tmp_path_factory.mktemp(course)
        generate(course, 20, "7", folders[program])
    return folders


@pytest.fixture
def model_with(tmp_path):
    """Make a copy of one course's model, with some (old, new) changes in it."""

    def model_with(course, *changes, name="student"):
        ignore = shutil.ignore_patterns("__pycache__")
        folder = shutil.copytree(
            ROOT / "model" / course, tmp_path / name, ignore=ignore
        )
        paths = [path for path in folder.glob("*.py") if "tests" not in path.name]
        for old, new in changes:
            (path,) = [path for path in paths if old in path.read_text()]
            path.write_text(path.read_text().replace(old, new))
        return folder

    return model_with


@pytest.fixture
def root():
    """A folder that is open to all. One of pytest's own would hide any leak."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield Path(folder)


@pytest.fixture(scope="session")
def browser():
    """The system's Chromium, without a window."""
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        pytest.skip("Chromium is not installed")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program)


@pytest.fixture
def page(browser):
    """A tab of a fresh profile, in which no script may fail or use the network."""
    context, faults = browser.new_context(), []
    context.on("weberror", lambda error: faults.append(error.error))
    context.on("request", lambda x: x.url.startswith("file:") or faults.append(x.url))
    yield context.new_page()
    context.close()
    assert not faults
