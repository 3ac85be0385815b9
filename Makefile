PYTHON ?= python3
VENV ?= .venv
FUZZ_FIRST ?= 0
FUZZ_COUNT ?= 2000
FUZZ_TARGETS ?= adreno cuda tpu
BIN := $(VENV)/bin

.PHONY: demo test golden fuzz lint

demo: $(VENV)/.demo
	$(BIN)/dlight-ext bench

# The tests' time goes to compilers, which are a tenth quicker when malloc keeps what they free.
test: export GLIBC_TUNABLES := glibc.malloc.tcache_count=4096:glibc.malloc.trim_threshold=268435456
test: $(VENV)/.dev
	$(BIN)/python -m compileall -q dlight_ext
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal

golden: $(VENV)/.dev
	WRITE_GOLDEN=1 $(BIN)/pytest tests/golden

fuzz: $(VENV)/.dev
	status=0; for family in $(FUZZ_TARGETS); do \
		$(BIN)/python -m tests.properties.fuzz $$family $(FUZZ_FIRST) $(FUZZ_COUNT) || status=1; \
	done; exit $$status

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.demo: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[bench,cpu-opencl]"
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[all,dev]"
	touch $@
