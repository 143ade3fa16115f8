# `make lab` and `make test` need only Python 3.11+ and make: they set up $(VENV) themselves.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
LOWEST := build/lowest
PYTEST_OPTIONS ?= --numprocesses=2 --dist=loadgroup --no-loadscope-reorder
# Newer releases of these break with NumPy 1 or warn with Matplotlib 3.9, yet do not say so.
UPPER_BOUNDS := "pyarrow<18" "pyparsing<3.3"

.DEFAULT_GOAL := help
.PHONY: help lab test lint lowest binder bench assets notebooks frontend watch

# Two tests run at a time, and threads of their own would only compete for the cores.
test lowest: export OMP_NUM_THREADS = 1

help: ## List these commands
	@sed -n 's/^\([a-z]*\):.*## \(.*\)/\1:\2/p' Makefile | awk -F: '{printf "make %-10s %s\n", $$1, $$2}'

# In a container the user is often root, whom JupyterLab refuses unless told.
lab: $(VENV)/.has-lessons ## Open the lessons in JupyterLab
	$(BIN)/clusterviz lab -- $(if $(filter 0,$(shell id -u)),--allow-root) $(JUPYTER_OPTIONS)

test: $(VENV)/.has-test ## Run the tests
	$(BIN)/python -m pytest $(PYTEST_OPTIONS)

lint: $(VENV)/.has-dev ## Check style, types, layers and docstrings
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports --no-cache
	$(BIN)/python scripts/check_docstrings.py

lowest: $(VENV)/.has-dev ## Test against the oldest Python and dependencies that we declare
	$(BIN)/uv venv --quiet --clear --python 3.11 $(LOWEST)
	$(BIN)/uv pip compile --quiet --python $(LOWEST) --resolution lowest-direct --no-deps \
		--no-header --no-annotate --extra lessons --output-file $(LOWEST)/floors.txt pyproject.toml
	@cat $(LOWEST)/floors.txt
	$(BIN)/uv pip install --quiet --python $(LOWEST) --constraint $(LOWEST)/floors.txt \
		--editable ".[test]" $(UPPER_BOUNDS)
	$(LOWEST)/bin/python -m pytest --ignore tests/browser --ignore tests/packaging \
		-k "not solutions_pass" $(PYTEST_OPTIONS)

binder: $(VENV)/.has-dev ## Rehearse Binder's build without Docker (needs micromamba, Chromium)
	$(BIN)/python scripts/rehearse_binder.py

bench: $(VENV)/.has-bench ## Time clusterviz beside its peers
	$(BIN)/python -m benchmarks

assets: $(VENV)/.has-test ## Redraw the pictures in assets/ (needs Chromium)
	$(BIN)/python scripts/draw_assets.py
	$(BIN)/python -m scripts.capture_widget

notebooks: $(VENV)/.has-test ## Run the lessons and store their outputs
	$(BIN)/python scripts/refresh_notebooks.py

frontend: $(VENV)/.has-dev frontend/node_modules/.package-lock.json ## Check, test and rebuild the widget's bundle (needs Node)
	$(BIN)/python scripts/write_contract.py
	cd frontend && npm run check && npm test && npm run build

watch: frontend/node_modules/.package-lock.json ## Rebuild the bundle on each change (needs Node)
	cd frontend && npm run watch

frontend/node_modules/.package-lock.json: frontend/package-lock.json
	cd frontend && npm ci

$(VENV)/.has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/python -m pip install --editable ".[$*]"
	@touch $@

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11))' || \
		{ echo "clusterviz needs Python 3.11 or newer. Name one: make $(MAKECMDGOALS) PYTHON=python3.12"; exit 1; }
	$(PYTHON) -m venv $(VENV)
