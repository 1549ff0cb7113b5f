# Every target sets up what it needs in VENV.
PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint installs corpora properties mutate fuzz papers accuracy speed grammars transfer vscode

demo: $(VENV)/package.done
	@mkdir -p build
	$(BIN)/cuegrammar learn docs/examples/helpdesk.csv -o build/helpdesk.cues --force
	@echo && head -n 40 build/helpdesk.cues && echo "  ..." && echo
	$(BIN)/cuegrammar tag build/helpdesk.cues docs/examples/call.txt --to table

test: $(VENV)/dev.done
	$(BIN)/python -m pytest -n auto

lint: $(VENV)/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A wheel, an sdist, an editable install and an install from git, each in a new environment.
installs: $(VENV)/dev.done
	$(BIN)/python -m pytest -n auto tests/packaging/installs.py

# Slow checks, not part of CI.
properties: $(VENV)/dev.done
	HYPOTHESIS_PROFILE=long $(BIN)/python -m pytest -n auto tests/properties

mutate: $(VENV)/dev.done $(VENV)/mutate.done
	$(BIN)/python -m tests.mutation $(ARGS)

fuzz: $(VENV)/dev.done $(VENV)/fuzz.done
	$(BIN)/python -m tests.fuzzing $(ARGS)

corpora: $(VENV)/package.done
	$(BIN)/python -m tests.benchmarks.corpora

# These read the real corpora, from $CUEGRAMMAR_CORPORA or else build/corpora.
papers accuracy speed grammars transfer: $(VENV)/dev.done $(VENV)/bench.done
	$(BIN)/python -m tests.benchmarks.$@ $(ARGS)

vscode: grammars/vscode/node_modules
	@mkdir -p build
	cd grammars/vscode && npx --yes @vscode/vsce@4 package --allow-missing-repository --out ../../build/cuegrammar.vsix

grammars/vscode/node_modules: grammars/vscode/package.json
	cd grammars/vscode && npm install --silent --no-audit --no-fund
	@touch $@

$(VENV)/package.done: pyproject.toml
	$(PYTHON) -m venv $(VENV)
	$(INSTALL) --editable .
	@touch $@

$(VENV)/dev.done: $(VENV)/package.done
	$(INSTALL) --editable ".[lsp,plot,sklearn,testing]" --group dev
	$(INSTALL) --no-deps --group stubs
	@touch $@

$(VENV)/%.done: $(VENV)/package.done
	$(INSTALL) --group $*
	@touch $@
