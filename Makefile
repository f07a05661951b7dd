PYTHON ?= python3
BIN := .venv/bin
INSTALL := $(BIN)/uv pip install --python .venv --constraints requirements.txt --editable
PINS ?= requirements.txt

# Some machines set this. Each process would then compile its libraries again, which takes seconds.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test quick setup lint platforms pins audit

run: .venv/installed
	@exec $(BIN)/rather serve $(ARGS)

# The two workers fill both cores, so further BLAS threads would only spin.
test: setup
	OPENBLAS_NUM_THREADS=1 $(BIN)/pytest --numprocesses 2 --dist loadfile $(ARGS)

QUICK := actions storage bot/runtime recommender/data recommender/remote recommender/titles
quick: .venv/extras
	$(BIN)/pytest -m "not server" $(or $(ARGS),$(addprefix tests/,$(QUICK)))

# All that the tests need. Rasa's own commands install the whole of Rasa.
setup: .venv/extras
	@$(BIN)/rather train
	@$(BIN)/rather rasa --version >/dev/null

lint: .venv/extras
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

platforms: .venv/installed
	.ci/platforms

# Resolves both requirements files again, keeping each version that still fits.
pins: .venv/installed
	$(BIN)/uv pip compile -q --universal --python-version 3.11 --all-extras --no-header --no-annotate \
		pyproject.toml -o requirements.txt $(ARGS)
	$(BIN)/uv export -q --directory dialogue --no-hashes --no-header --no-annotate --no-emit-project \
		-o requirements.txt

audit: .venv/installed
	$(BIN)/uv tool run pip-audit --no-deps --disable-pip --requirement $(PINS) $(ARGS)

# The mark is made last, so that an install that was cut short is done again.
.venv/installed: pyproject.toml requirements.txt
	@$(PYTHON) -c 'import sys; (3, 11) <= sys.version_info < (3, 15) or sys.exit("Rather needs Python 3.11 to 3.14. Name one with: make PYTHON=python3.12")'
	@echo "Installing Rather into .venv..."
	@test -f $@ || { $(PYTHON) -m venv --clear .venv && $(BIN)/pip install --quiet --constraint requirements.txt uv; }
	@rm -f $@
	@$(INSTALL) .
	@touch $@

.venv/extras: .venv/installed
	@$(INSTALL) '.[study,dev]'
	@touch $@
