"""What each part of the package imports."""

import ast
import re
from graphlib import TopologicalSorter

import pytest

from support import ROOT, output, python


def imported(*arguments):
    code = "import sys, atexit; atexit.register(lambda: print(*sys.modules))\n"
    code += "from wordgrid.cli import main; main()"
    return set(output(python("-c", code, *arguments)).splitlines()[-1].split())


def test_a_command_imports_only_what_it_needs():
    assert not {"wordgrid.grading.grade", "subprocess", "puzzle"} & imported(
        "solve", "puzzle0"
    )
    assert "wordgrid.solve" not in imported("grade", "--help")


def module_at(path):
    return ".".join(path.relative_to(ROOT).with_suffix("").parts).removesuffix(
        ".__init__"
    )


def import_graph():
    """Return what each of our modules imports, however late or conditionally."""
    paths = {module_at(path): path for path in ROOT.glob("wordgrid/**/*.py")}
    graph = {}
    for module, path in paths.items():
        graph[module] = set()
        for node in ast.walk(ast.parse(path.read_text())):
            if isinstance(node, ast.Import):
                graph[module] |= {alias.name for alias in node.names}
            elif isinstance(node, ast.ImportFrom):
                home = module.rpartition(".")[0] + "." if node.level else ""
                source = f"{home}{node.module}"
                for alias in node.names:
                    inner = f"{source}.{alias.name}"
                    graph[module].add(inner if inner in paths else source)
    return graph


GRAPH = import_graph()


def imports_in(pattern):
    found = [GRAPH[module] for module in GRAPH if re.search(pattern, module)]
    assert found
    return set().union(*found)


def test_no_imports_run_in_a_circle():
    assert len(list(TopologicalSorter(GRAPH).static_order())) >= len(GRAPH)


@pytest.mark.parametrize(
    ("modules", "forbidden"),
    [
        (r"^wordgrid\.(solve|make|lists|common)", r"\.grading"),
        (r"^wordgrid\.(grading|common)", r"^wordgrid\.(solve|make|lists)"),
        (r"^wordgrid", r"^tools"),
        (r"\.(marker|courses|prepare|gradebook)", r"\.grade\b"),
        (r"\.(marker|gradebook)", r"\.(courses|loading)"),
        (r"\.gradebook", r"\.marker"),
        (r"\.running", r"\.(judging|cases)"),
        (r"\.(rubric|unit_tests|answers|judging)", r"\.feedback"),
        (r"\.answers", r"\.rubric"),
        (r"\.(answers|rubric|feedback)", r"\.staff"),
    ],
)
def test_imports_run_one_way(modules, forbidden):
    assert not [name for name in imports_in(modules) if re.search(forbidden, name)]


def test_an_init_file_is_only_a_map():
    for path in ROOT.glob("wordgrid/**/__init__.py"):
        tree = ast.parse(path.read_text())
        kinds = (ast.Expr, ast.ImportFrom, ast.Assign)
        assert ast.get_docstring(tree) and all(isinstance(x, kinds) for x in tree.body)


@pytest.mark.parametrize("command", ["checker", "autograder", "generate"])
def test_no_shared_module_leads_to_the_staffs_side(command):
    assert "wordgrid.grading.grade" not in imported(command, "--help")


def test_the_marker_never_imports_our_solution():
    code = """import pkgutil, sys, wordgrid.grading.marker as marker
for module in pkgutil.walk_packages(marker.__path__, "wordgrid.grading.marker."):
    __import__(module.name)
print(*sys.modules)"""
    loaded = set(output(python("-c", code)).split())
    assert "wordgrid.grading.marker.feedback.endings" in loaded
    solution = {
        "funcs",
        "puzzle",
        "word_finder",
        "model",
        "wordgrid.common.course_files",
        "wordgrid.grading.courses",
    }
    assert not solution & loaded
    assert not solution & imports_in(r"\.marker")


def test_the_marker_names_no_course():
    names = re.compile(
        r"(?i)cpe ?101|csci|cuhk|word_finder|puzzle|\bgrids?\b|the search"
    )
    paths = (ROOT / "wordgrid/grading/marker").rglob("*.py")
    assert not [path.name for path in paths if names.search(path.read_text())]
