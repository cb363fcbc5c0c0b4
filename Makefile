PYTHON ?= python3
CASES ?= .
FINDER = word_finder.py
PUZZLE = puzzle.py
VENV = .venv
TESTS =
BENCH_VENV = build/bench-venv

# A path as an absolute one, quoted for the shell.
path = '$(subst ','\'',$(if $(filter /%,$(firstword $1)),,$(CURDIR)/)$1)'
# PYTHON is a path if there is such a file, and otherwise a command.
PY := $(if $(shell test -f $(call path,$(PYTHON)) && echo file),$(call path,$(PYTHON)),$(PYTHON))
PY_IS_RECENT = $(shell $(PY) -c 'import sys; sys.exit(sys.version_info < (3, 9))' 2>/dev/null && echo yes)

# Only the command line fills the header: WSL, for one, exports a NAME of its own.
typed = $(if $(filter command,$(origin $1)),$(value $1))
unexport NAME ID EMAIL
export STUDENT_NAME := $(call typed,NAME)
export STUDENT_ID := $(call typed,ID)
export STUDENT_EMAIL := $(call typed,EMAIL)

.PHONY: help check test lint submission bench clean python

help:
	@echo 'make check       diff both programs against expected/  [CASES=dir PYTHON=path]'
	@echo 'make test        set up $(VENV), then run pytest and make check'
	@echo 'make lint        run ruff and mypy'
	@echo 'make submission  build and check the files to hand in  [NAME= ID= EMAIL=]'
	@echo 'make bench       time the programs against other tools  [DICTIONARY=file]'
	@echo 'make clean       remove what the targets above made'

# Output goes to a file first: in a pipe to diff, a crash could pass unseen.
check: python
	@out=$$(mktemp -d "$${TMPDIR:-/tmp}/check.XXXXXX") || exit; \
	cases=$(call path,$(CASES)); passed=0; failed=0; \
	for input in "$$cases"/inputs/puzzle* "$$cases"/inputs/run*; do \
	  [ -f "$$input" ] || continue; name=$${input##*/}; \
	  case $$name in \
	    *.txt) continue;; \
	    puzzle*) program=$(call path,$(FINDER)); output=output$${name#puzzle};; \
	    run*) program=$(call path,$(PUZZLE)); output=$$name;; \
	  esac; \
	  (cd "$$cases/inputs" && $(PY) "$$program") <"$$input" >"$$out/$$output"; status=$$?; \
	  if diff "$$cases/expected/$$output" "$$out/$$output" && [ $$status = 0 ]; \
	  then passed=$$((passed + 1)); \
	  else failed=$$((failed + 1)); echo "FAIL $$name (status $$status, output kept in $$out/$$output)"; \
	  fi; \
	done; \
	[ $$((passed + failed)) != 0 ] || echo "no cases in $$cases/inputs" >&2; \
	echo "$$passed passed, $$failed failed"; \
	[ $$failed = 0 ] && rm -r "$$out" && [ $$passed != 0 ]

test: $(VENV)/ready
	$(VENV)/bin/python -m pytest --numprocesses auto --dist worksteal $(TESTS)
	@$(MAKE) --no-print-directory check

lint: $(VENV)/ready
	$(VENV)/bin/python -m ruff check .
	$(VENV)/bin/python -m ruff format --check .
	$(VENV)/bin/python -m mypy
	$(VENV)/bin/python -m mypy model/cpe101/*.py model/csci1040/*.py

# The built programs see only their own folders, never this funcs.py.
submission: python
	@$(PY) -m tools.hand_ins
	@unset PYTHONPATH; export PYTHONDONTWRITEBYTECODE=1; \
	$(PY) dist/cpe101/funcs_tests.py && \
	$(MAKE) --no-print-directory check \
	  FINDER=dist/cpe101/word_finder.py PUZZLE=dist/csci1040/puzzle.py
	@echo 'Built dist/cpe101/, dist/cpe101.zip and dist/csci1040/puzzle.py'

bench: $(BENCH_VENV)/ready
	@$(BENCH_VENV)/bin/python -m tools.bench $(if $(DICTIONARY),$(call path,$(DICTIONARY)))

clean:
	rm -rf $(VENV) build dist .mypy_cache .pytest_cache .ruff_cache

python:
	@: $(if $(PY_IS_RECENT),,$(error $(PYTHON) is not Python 3.9 or later; name one with PYTHON=))

$(VENV)/ready: tests/requirements.txt
$(BENCH_VENV)/ready: tools/bench/requirements.txt
$(VENV)/ready $(BENCH_VENV)/ready: | python
	$(PY) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement $^
	@touch $@
