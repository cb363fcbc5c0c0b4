PYTHON ?= python3
CASES ?= .
FINDER = word_finder.py
PUZZLE = puzzle.py
VENV = .venv
BENCH_VENV = build/bench-venv

# Recipes read these from the environment, so any character in them is safe.
export PYTHON CASES FINDER PUZZLE DICTIONARY
unexport NAME ID EMAIL
export STUDENT_NAME := $(value NAME)
export STUDENT_ID := $(value ID)
export STUDENT_EMAIL := $(value EMAIL)

.PHONY: help check test lint submission bench clean

help:
	@echo 'make check       diff both programs against expected/  [CASES=dir PYTHON=python3]'
	@echo 'make test        set up $(VENV), then run pytest and make check'
	@echo 'make lint        run ruff and mypy'
	@echo 'make submission  build and check the files to hand in  [NAME= ID= EMAIL=]'
	@echo 'make bench       time both programs against other tools  [DICTIONARY=file]'
	@echo 'make clean       remove what the targets above made'

# Output goes to a file first: in a pipe to diff, a crash could pass unseen.
check:
	@absolute() { case "$$1" in /*) echo "$$1";; *) echo "$$PWD/$$1";; esac; }; \
	if [ -f "$$PYTHON" ]; then set -- "$$(absolute "$$PYTHON")"; else set -- $$PYTHON; fi; \
	finder=$$(absolute "$$FINDER"); puzzle=$$(absolute "$$PUZZLE"); \
	cases=$$(absolute "$$CASES"); passed=0; failed=0; \
	out=$$(python3 -c 'import tempfile; print(tempfile.mkdtemp(prefix="check-"))') || exit; \
	for input in "$$cases"/inputs/puzzle* "$$cases"/inputs/run*; do \
	  name=$${input##*/}; \
	  [ -f "$$input" ] || continue; \
	  case "$$name" in \
	    *.txt) continue;; \
	    puzzle*) program=$$finder; expected=output$${name#puzzle};; \
	    *) program=$$puzzle; expected=$$name;; \
	  esac; \
	  (cd "$$cases/inputs" && "$$@" "$$program" <"$$input" >"$$out/$$expected"); \
	  status=$$?; \
	  if differences=$$(diff "$$cases/expected/$$expected" "$$out/$$expected" 2>&1) \
	      && [ $$status = 0 ]; then \
	    passed=$$((passed + 1)); \
	  else \
	    failed=$$((failed + 1)); \
	    printf 'FAIL %s (status %s, output kept in %s)\n%s\n' \
	      "$$name" $$status "$$out/$$expected" "$$differences"; \
	  fi; \
	done; \
	[ $$failed != 0 ] || python3 -c 'import shutil, sys; shutil.rmtree(sys.argv[1])' "$$out"; \
	[ $$((passed + failed)) != 0 ] || echo "no cases in $$CASES/inputs" >&2; \
	echo "$$passed passed, $$failed failed"; \
	[ $$failed = 0 ] && [ $$passed != 0 ]

test: $(VENV)/ready
	$(VENV)/bin/python -m pytest
	@$(MAKE) --no-print-directory check

lint: $(VENV)/ready
	$(VENV)/bin/ruff check .
	$(VENV)/bin/ruff format --check .
	$(VENV)/bin/mypy

# The built programs see only their own folders, never this funcs.py.
submission:
	@$(PYTHON) -m wordgrid.submission
	@unset PYTHONPATH; export PYTHONDONTWRITEBYTECODE=1; \
	$(PYTHON) dist/cpe101/funcs_tests.py && \
	$(MAKE) --no-print-directory check \
	  FINDER=dist/cpe101/word_finder.py PUZZLE=dist/csci1040/puzzle.py
	@echo 'Built dist/cpe101/, dist/cpe101.zip and dist/csci1040/puzzle.py'

bench: $(BENCH_VENV)/ready
	@$(BENCH_VENV)/bin/python -m wordgrid.bench $${DICTIONARY:+"$$DICTIONARY"}

clean:
	rm -rf $(VENV) build dist .mypy_cache .pytest_cache .ruff_cache

$(VENV)/ready: tests/requirements.txt
$(BENCH_VENV)/ready: wordgrid/bench/requirements.txt
$(VENV)/ready $(BENCH_VENV)/ready:
	$(PYTHON) -m venv $(@D)
	$(@D)/bin/python -m pip install --quiet --requirement $^
	@touch $@
