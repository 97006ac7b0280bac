# Needs only Python 3.15 or later. Each target installs what it uses, inside this folder.

# What `make test` and `make lint` install. For everything: make test EXTRAS=all,dev
EXTRAS ?= documents,web,train,dev
# Passed on to the target's command: make serve ARGS="--port 8080"
ARGS ?=
PYTHON ?= $(shell for name in python3.15 python3 python; do \
	$$name -c 'import sys; sys.exit(sys.version_info < (3, 15))' 2>/dev/null && echo $$name && break; done)
# For the one benchmark peer that needs it. PYENV_VERSION lets pyenv's shims answer too.
OLD_PYTHON ?= $(shell for version in 3.12 3.11 3.10; do PYENV_VERSION=$$version \
	python$$version -c 'import ensurepip, sys; print(sys.executable)' 2>/dev/null && break; done)

BIN := .venv/bin
INSTALL := -m pip install --quiet --disable-pip-version-check

.PHONY: help demo test lint serve bench model

help:
	@echo "make demo    summarize the bundled articles in seven languages"
	@echo "make test    run the tests (EXTRAS=all,dev adds PyTorch and Spark)"
	@echo "make lint    check style, types and the order of imports"
	@echo "make serve   start the web page and the HTTP API"
	@echo "make bench   measure speed and quality beside other tools"
	@echo "make model   rebuild the bundled model"

demo: .venv-demo/.installed
	@.venv-demo/bin/python examples/demo.py $(ARGS)

test: .venv/.installed-$(EXTRAS)
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/.installed-$(EXTRAS)
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

serve: .venv/.installed-web,documents
	$(BIN)/saaransh serve $(ARGS)

bench: .venv/.installed-all,dev .venv-peers/.installed .venv-peers-old/.installed
	$(BIN)/python benchmarks/run.py $(ARGS)

model: .venv/.installed-$(EXTRAS)
	$(BIN)/python benchmarks/build_model.py $(ARGS)

.venv/bin/pip .venv-demo/bin/pip .venv-peers/bin/pip:
	$(or $(PYTHON),$(error Python 3.15 or later was not found. Install it, or give its path as PYTHON=...)) -m venv $(@:/bin/pip=)

.venv/.installed-%: pyproject.toml | .venv/bin/pip
	$(BIN)/python $(INSTALL) --editable ".[$*]"
	@touch $@

.venv-demo/.installed: pyproject.toml | .venv-demo/bin/pip
	.venv-demo/bin/python $(INSTALL) --editable .
	@touch $@

# The peers have an environment of their own, where their pins cannot touch ours.
.venv-peers/.installed: benchmarks/peers/requirements.txt | .venv-peers/bin/pip
	.venv-peers/bin/python $(INSTALL) --requirement $<
	@touch $@

.venv-peers-old/.installed: benchmarks/peers/requirements-old.txt
	@python="$(OLD_PYTHON)"; [ -n "$$python" ] && "$$python" -m venv $(@D) \
		&& $(@D)/bin/python $(INSTALL) --requirement $< && touch $@ \
		|| echo "Going on without multilingual-rouge, which needs Python 3.12 or older (OLD_PYTHON=...)."
