# Every target sets up what it needs in .venv.
PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/python -m pip install --quiet --disable-pip-version-check

.PHONY: demo test lint installs lowest corpora properties mutate fuzz papers accuracy speed grammars transfer vscode

demo: .venv/package.done
	@mkdir -p build
	$(BIN)/cuegrammar learn docs/examples/helpdesk.csv -o build/helpdesk.cues --force
	@echo && head -n 40 build/helpdesk.cues && echo "  ..." && echo
	$(BIN)/cuegrammar tag build/helpdesk.cues docs/examples/call.txt --to table

test: .venv/dev.done
	$(BIN)/python -m pytest -n auto

lint: .venv/dev.done
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# A wheel, an sdist, an editable install and an install from git, each in a new environment.
installs: .venv/dev.done
	$(BIN)/python -m pytest -n auto tests/packaging/installs.py

# The tests again, with the lowest versions that pyproject.toml allows.
lowest: .venv/dev.done
	$(BIN)/python -m tests.packaging.lowest

# Slow checks, not part of CI.
properties: .venv/dev.done
	HYPOTHESIS_PROFILE=long $(BIN)/python -m pytest -n auto tests/properties

mutate: .venv/dev.done .venv/mutate.done
	$(BIN)/python -m tests.mutation $(ARGS)

fuzz: .venv/dev.done .venv/fuzz.done
	$(BIN)/python -m tests.fuzzing $(ARGS)

corpora: .venv/package.done
	$(BIN)/python -m tests.benchmarks.corpora

# These read the real corpora, from $CUEGRAMMAR_CORPORA or else build/corpora.
papers accuracy speed grammars transfer: .venv/dev.done .venv/bench.done
	$(BIN)/python -m tests.benchmarks.$@ $(ARGS)

vscode: grammars/vscode/node_modules
	@mkdir -p build
	cd grammars/vscode && npx --yes @vscode/vsce@3 package --allow-missing-repository --out ../../build/cuegrammar.vsix

grammars/vscode/node_modules: grammars/vscode/package.json
	cd grammars/vscode && npm install --silent --no-audit --no-fund
	@touch $@

.venv/package.done: pyproject.toml
	$(PYTHON) -m venv .venv
	$(INSTALL) "pip>=25.1"
	$(INSTALL) --editable .
	@touch $@

.venv/dev.done: .venv/package.done
	$(INSTALL) --editable ".[lsp,plot,sklearn,testing]" --group dev
	@touch $@

.venv/%.done: .venv/package.done
	$(INSTALL) --group $*
	@touch $@
