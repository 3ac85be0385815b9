PYTHON ?= python3
VENV ?= .venv
FUZZ_FIRST ?= 0
FUZZ_COUNT ?= 2000
FUZZ_TARGETS ?= adreno cuda tpu
KIT ?= build/gpu-kit
KIT_MODEL ?= examples/llama-3-8b
KIT_TARGET ?= cuda
FUZZ_GRAPHS ?= 500
FUZZ_GRAPH_TARGETS ?= adreno android mali cuda:sm_80 cuda:sm_86
BIN := $(VENV)/bin

.PHONY: demo test golden fuzz lint gpu-kit

demo: $(VENV)/.demo
	$(BIN)/dlight-ext bench

# The tests' time goes to compilers, which are a tenth quicker when malloc keeps what they free.
test: export GLIBC_TUNABLES := glibc.malloc.tcache_count=4096:glibc.malloc.trim_threshold=268435456
test: $(VENV)/.dev $(VENV)/.runtimes
	$(BIN)/python -m compileall -q dlight_ext
	$(BIN)/pytest -n auto --maxprocesses 8 --dist worksteal

golden: $(VENV)/.dev
	WRITE_GOLDEN=1 $(BIN)/pytest tests/golden

fuzz: $(VENV)/.dev
	status=0; for family in $(FUZZ_TARGETS); do \
		$(BIN)/python -m tests.properties.fuzz $$family $(FUZZ_FIRST) $(FUZZ_COUNT) || status=1; \
	done; for target in $(FUZZ_GRAPH_TARGETS); do \
		$(BIN)/python -m tests.properties.fuzz --graphs $$target $(FUZZ_FIRST) $(FUZZ_GRAPHS) || status=1; \
	done; exit $$status

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Folders to carry to an NVIDIA GPU. Each kind of kernel gets its usual shapes, and `prefill` has
# two of Llama-3-8B's linears on long prompts.
gpu-kit: BENCH = $(BIN)/dlight-ext bench --target "$(KIT_TARGET)"
gpu-kit: $(VENV)/.cuda
	$(BENCH) --export "$(KIT)/model" "$(KIT_MODEL)"
	$(BENCH) --export "$(KIT)/prefill" \
		$(foreach rows,512 2048,--shape $(rows),6144,4096 --shape $(rows),4096,14336)
	for kernel in linear float8 float8_blocks attention decode_attention experts \
		take take_backward scatter_add; do \
		$(BENCH) --export "$(KIT)/$$kernel" --kernel $$kernel || exit; \
	done
	cp examples/run_gpu_kit.sh "$(KIT)/run_all.sh"

$(BIN)/pip:
	$(PYTHON) -m venv $(VENV)

$(VENV)/.demo: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[bench,cpu-opencl]"
	touch $@

$(VENV)/.cuda: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[bench,cuda]"
	touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --editable ".[all,dev]"
	touch $@

# The TVMs that MLC-LLM's releases hold, on which the tests load our libraries.
$(VENV)/.runtimes: | $(BIN)/pip
	$(BIN)/pip install --no-deps --no-compile --upgrade --target $(VENV)/runtimes/0.25 \
		apache-tvm==0.25.0.post1 apache-tvm-ffi==0.1.12
	$(BIN)/pip install --no-deps --no-compile --upgrade --target $(VENV)/runtimes/0.26 \
		apache-tvm==0.26.0 apache-tvm-ffi==0.1.13.post3
	touch $@
