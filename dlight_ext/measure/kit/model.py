"""Runs the manifest's model on random weights, at each length of prompt.

Each side gets a new process for each length. So the GPU holds one library's memory at a time,
neither side can read what the other left there, and a failure costs one side one length.
"""

import gzip
from array import array
from collections.abc import Sequence
from functools import cache, partial
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from .comparison import Comparison, Logits, Rates, Run
from .folder import RUNTIME_FOLDER, build_for, write_report
from .gpu import Gpu, GpuError
from .isolation import isolated
from .results import SIDES
from .runner import Runner
from .tensors import fill, read, size_of
from .text import SPEED_HEADER, model_facts, speed_rows
from .tvm_runtime import Object, TvmRuntime


class _RandomModel(Runner):
    def __init__(self, folder: Path, library: Path, weights: dict[str, Any], capacity: int) -> None:
        self._gpu = Gpu(folder / RUNTIME_FOLDER)
        self._tvm = TvmRuntime(self._gpu, folder / RUNTIME_FOLDER)
        super().__init__(self._tvm, self._tvm.virtual_machine(library), capacity)
        self._sample = cache(lambda name: (folder / name).read_bytes())
        # To allocate or free would stall the GPU in the middle of a timed run.
        self._tokens = cache(lambda count: self._tvm.empty([count], "int32"))
        tensors = [self._weight(weights[name]) for name in self.parameter_names]
        self.attach(self._tvm.function("ffi.Array")(*tensors))

    def _weight(self, entry: dict[str, Any]) -> Object:
        made = self._tvm.empty(entry["shape"], entry["dtype"])
        sample, start = self._sample(entry["sample"]), entry["start"]
        fill(self._gpu, made.tensor, sample[start:] + sample[:start])
        return made

    def _upload(self, tokens: Sequence[int]) -> Object:
        held = self._tokens(len(tokens))
        self._gpu.write(held.tensor.pointer, array("i", tokens).tobytes())
        return held

    def _read(self, tensor: Object) -> Sequence[float]:
        return read(self._gpu, tensor.tensor)


def run_model(
    folder: Path, manifest: dict[str, Any], output: Path, quiet: bool, timeout: float
) -> dict[str, Any]:
    model = manifest["model"]
    arch, conditions = isolated(partial(_look_at_gpu, folder, model["weights"]), timeout)
    build = build_for(arch, manifest["builds"])
    repeats = manifest["repeats"] if conditions["timed"] else 0
    comparison = Comparison(model["prompt_tokens"], model["decode_tokens"])
    say = (lambda _: None) if quiet else partial(print, flush=True)

    def save(stopped: str | None) -> dict[str, Any]:
        measured = comparison.report({side: build["sides"][side]["facts"] for side in SIDES})
        report = {**conditions, **build["conditions"], **measured, "stopped": stopped}
        write_report(report, output)
        return report

    def measure(side: str, length: int) -> None:
        built = build["sides"][side]
        if built["failure"]:
            raise GpuError(built["failure"])
        run = Run.of(range(model["vocab"]), length, model["decode_tokens"])
        # Beside the report, as many machines run no code from /tmp.
        with TemporaryDirectory(prefix=".library-", dir=output.resolve().parent) as temporary:
            library = Path(temporary) / f"{side}.so"
            library.write_bytes(gzip.decompress((folder / built["library"]).read_bytes()))
            work = partial(_measure, folder, library, model["weights"], run, repeats)
            logits, comparison.sides[side].rates[length] = isolated(work, timeout)
        comparison.add_logits(side, length, logits)

    say(f"{conditions['device']}, {build['conditions']['quantization']}. The report is {output}")
    output.parent.mkdir(parents=True, exist_ok=True)
    stopped = None
    try:
        for length in comparison.lengths:
            for side in SIDES:
                say(f"Running {side} on {length} tokens...")
                try:
                    measure(side, length)
                except GpuError as error:
                    comparison.sides[side].failures[length] = str(error)
                save("the process ended before the last prompt")
    except KeyboardInterrupt:
        if not comparison.has_results:
            raise
        stopped = "interrupted"
    report = save(stopped)
    say(_text(report))
    return report


def _look_at_gpu(folder: Path, weights: dict[str, Any]) -> tuple[int, dict[str, Any]]:
    """Whatever would fail every side is said once."""
    gpu = Gpu(folder / RUNTIME_FOLDER)
    TvmRuntime(gpu, folder / RUNTIME_FOLDER)
    needed = sum(size_of(it["shape"], it["dtype"]) for it in weights.values())
    if needed > (free := gpu.free_bytes()):
        raise GpuError(
            f"the weights need {needed / 1e9:.1f} GB, and {gpu.name} has {free / 1e9:.1f} GB free"
        )
    return gpu.arch, gpu.conditions


def _measure(
    folder: Path, library: Path, weights: dict[str, Any], run: Run, repeats: int
) -> tuple[Logits, list[Rates]]:
    runner = _RandomModel(folder, library, weights, len(run.prompt) + len(run.decoded))
    # This also loads the kernels, fills TVM's pool of memory and captures any CUDA graphs.
    logits = run.logits(runner)
    return logits, [run.rates(runner) for _ in range(repeats)]


def _text(report: dict[str, Any]) -> str:
    rows = [SPEED_HEADER, *speed_rows(report)] if report["timed"] else []
    table = ["{:30}{:>24}{:>24}{:>10}".format(*(it or "-" for it in row)) for row in rows]
    return "\n".join(["", *(table or ["This device reports no speed."]), "", *model_facts(report)])
