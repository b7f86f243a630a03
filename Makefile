PYTHON ?= python3
PORT ?= 8000
NOTEBOOKS ?= $(wildcard chapters/*.ipynb)
BENCHMARKS ?= solver refusals validation page explorers problems jupyter grading marking
WORKERS ?= 2

BIN := .venv/bin
READY := .venv/ready
# Notebooks and tests start `python` and `jupyter` by name.
export PATH := $(CURDIR)/$(BIN):$(PATH)
# On a busy machine, threads make small solves hundreds of times slower.
export OPENBLAS_NUM_THREADS := 1
# uv leaves each module to be compiled on first use, and the result must be kept.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: serve book test lint programs outputs bench pdf pins prerequisites

serve: book
	$(BIN)/python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

book: $(READY)
	$(BIN)/jupyter-book build . --warningiserror --keep-going --quiet

test: $(READY)
	$(MAKE) --jobs --no-print-directory lint book programs
	$(BIN)/pytest -q -n $(WORKERS) --dist loadfile --no-loadscope-reorder --nbval --doctest-modules \
		tests svmlib chapters assignments

lint: $(READY)
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/codespell
	$(BIN)/python -m web.bundle.node
	npm run --silent lint

programs: $(READY)
	$(BIN)/python -m tools.get_programs

outputs: $(READY)
	$(BIN)/python -m tools.refresh_outputs $(NOTEBOOKS)

bench: book programs
	$(BIN)/python -m pip install --quiet -r benchmarks/requirements.txt
	for name in $(BENCHMARKS); do $(BIN)/python -m benchmarks.$$name || exit; done

pdf: $(READY)
	$(BIN)/python -m tools.pdf

COMPILE := $(BIN)/uv pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate
pins: $(READY)
	$(COMPILE) pyproject.toml --all-extras --group book --group test $(UPGRADE) -o requirements.txt
	$(COMPILE) --group bench -c requirements.txt $(UPGRADE) -o benchmarks/requirements.txt
	echo "-e ." >> requirements.txt
	$(BIN)/uv run --no-project --isolated --with jupyter-repo2docker==2026.4.0 python -m tools.binder.pin

# rfc3987-syntax is left out: nothing here uses it, and it adds a second to each import of nbformat.
$(READY): requirements.txt | prerequisites
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/python -m pip install --quiet $$(grep ^uv== requirements.txt)
	grep -v ^rfc3987-syntax== requirements.txt | \
		$(BIN)/uv pip install --quiet --python $(BIN)/python --system-certs --no-deps -r -
	touch $@

prerequisites:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' 2>/dev/null || \
		{ echo "Python 3.11 or later is needed: install it, or name it with PYTHON=..."; exit 1; }
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || \
		{ echo "Python's venv module is needed: on Debian, install python3-venv."; exit 1; }
	@npm --version >/dev/null 2>&1 && \
		node -e 'process.exit(+(parseInt(process.versions.node) < 20))' || \
		{ echo "Node.js 20 or later is needed, with npm: see https://nodejs.org."; exit 1; }
