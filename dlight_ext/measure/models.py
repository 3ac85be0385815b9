"""A model to measure: a Hugging Face checkpoint on the built-in Llama, or an MLC-LLM folder."""

import functools
import json
from abc import ABC, abstractmethod
from dataclasses import asdict
from pathlib import Path
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.cache import cached, source_digest
from dlight_ext.devices import Device
from dlight_ext.errors import InputError
from dlight_ext.files import file_identity
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure import sides
from dlight_ext.measure.progress import announce, track
from dlight_ext.mlc import build as mlc_build
from dlight_ext.model_config import read_config
from dlight_ext.options import Options
from dlight_ext.pipeline.apply import Decision
from dlight_ext.pipeline.explain import explain
from dlight_ext.rules import tuned
from dlight_ext.workloads import DEFAULT_QUANTIZATION, lowering
from dlight_ext.workloads.chat import TOKENIZER_FILES
from dlight_ext.workloads.checkpoint import Checkpoint, fetch_tensor_cache
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.model import build_module
from dlight_ext.workloads.llama.weights import check_checkpoint, list_weights, write_weights
from dlight_ext.workloads.model_files import HF_CONFIG, MLC_CONFIG, ModelFiles

_LIBRARY = "library.so"
_DECISIONS = "decisions.json"


class Model(ABC):
    """Opening a model reads its config alone. `context` is None when it has no limit."""

    files: ModelFiles
    chat_files: ModelFiles  # Those with the chat template, which a conversion loses.
    target: Target
    quantization: str
    vocab: int
    context: int | None

    @abstractmethod
    def explain(self) -> list[Decision]:
        """What the rules do with each function."""

    @abstractmethod
    def functions(self) -> tvm.IRModule:
        """The TIR functions that the rules are offered."""

    @abstractmethod
    def check_runnable(self) -> None:
        """Fetch the weights, and refuse at once whatever would fail after compiling."""

    @abstractmethod
    def weights(self) -> Path:
        """The folder of a TVM tensor cache with the quantized weights."""

    @abstractmethod
    def _definition(self) -> Any:
        """What the library depends on, besides the target, the device and the options."""

    @abstractmethod
    def _compile(self, device: Device, path: Path, options: dict[str, Any]) -> list[Decision]: ...

    def library(self, device: Device, side: str) -> tuple[Path, list[Decision]]:
        """One side's library, and the decisions that were made while compiling it."""
        options = sides.options_of(side)

        def build(folder: Path) -> None:
            with sides.building(side):
                decisions = self._compile(device, folder / _LIBRARY, options)
            (folder / _DECISIONS).write_text(json.dumps([asdict(d) for d in decisions]))

        # The CUDA rules ask a local GPU for its number of SMs.
        chip = asdict(chip_for(self.target, Options.current()))
        machine = [device.library_key, device.is_stand_in, chip]
        tuning = tuned.load(Options.current(**options)) if side == sides.OURS else None
        key = [self._definition(), str(self.target), machine, options, tuning and tuning.identity]
        entry = cached("libraries", [source_digest(), *key], build)
        decisions = json.loads((entry / _DECISIONS).read_text())
        return entry / _LIBRARY, [Decision(**decision) for decision in decisions]


def open_model(name: str, target: Target, quantization: str | None = None) -> Model:
    """`name` is a folder or a Hugging Face name. An MLC-LLM folder has its own quantization."""
    files = ModelFiles.locate(name)
    if files.is_mlc:
        return MlcModel(files, target, quantization)
    return BuiltinModel(
        files, target, DEFAULT_QUANTIZATION if quantization is None else quantization
    )


def open_in_mlc(name: str, target: Target, quantization: str | None = None) -> "MlcModel":
    """Like `open_model`, but MLC-LLM converts a Hugging Face model, into the cache."""
    files = ModelFiles.locate(name)
    if files.is_mlc:
        return MlcModel(files, target, quantization)
    files.fetch(TOKENIZER_FILES)
    chosen = (DEFAULT_QUANTIZATION if quantization is None else quantization).strip().lower()
    inputs = [
        *Checkpoint(files).shards,
        *(files.folder / it for it in (HF_CONFIG, *TOKENIZER_FILES)),
    ]

    def convert(folder: Path) -> None:
        announce("Converting")
        mlc_build.convert(files.folder, chosen, folder)

    key = [[file_identity(it) for it in inputs if it.is_file()], chosen, mlc_build.source_key()]
    model = MlcModel(ModelFiles(name, cached("converted", key, convert)), target, chosen)
    model.chat_files = files
    return model


class BuiltinModel(Model):
    def __init__(self, files: ModelFiles, target: Target, quantization: str) -> None:
        self.files, self.chat_files, self.target = files, files, target
        self._format = get_quantization(quantization)
        self._config = LlamaConfig.read(files.folder / HF_CONFIG)
        self.quantization = self._format.name
        self.vocab, self.context = self._config.vocab, self._config.context

    @functools.cached_property
    def _module(self) -> tvm.IRModule:
        return lowering.fuse(build_module(self._config, self._format, self.target), self.target)

    @functools.cached_property
    def _checkpoint(self) -> Checkpoint:
        checkpoint = Checkpoint(self.files)
        check_checkpoint(checkpoint, list_weights(self._config, self._format))
        return checkpoint

    def explain(self) -> list[Decision]:
        with sides.building(sides.OURS):
            return explain(self.functions(), self.target)

    def functions(self) -> tvm.IRModule:
        with sides.building(sides.OURS):
            return lowering.tir_functions(self._module)

    def check_runnable(self) -> None:
        _ = self._checkpoint

    def weights(self) -> Path:
        def build(folder: Path) -> None:
            weights = track(list_weights(self._config, self._format), "Quantizing")
            write_weights(self._checkpoint, weights, folder)

        shards = [file_identity(shard) for shard in self._checkpoint.shards]
        return cached("weights", [source_digest(), self._definition(), shards], build)

    def _definition(self) -> Any:
        return [asdict(self._config), self.quantization]

    def _compile(self, device: Device, path: Path, options: dict[str, Any]) -> list[Decision]:
        scheduled, decisions = sides.schedule(self._module, self.target, options)
        device.export(lowering.lower(scheduled, self.target), self.target, path)
        return decisions


class MlcModel(Model):
    def __init__(self, files: ModelFiles, target: Target, quantization: str | None) -> None:
        self.files, self.chat_files, self.target = files, files, target
        self._config = read_config(files.folder / MLC_CONFIG)
        self.quantization = self._setting("quantization", str)
        if quantization is not None and quantization.strip().lower() != self.quantization:
            raise InputError(
                f"{files.name} is converted to {self.quantization}, not {quantization}: "
                "leave out --quantization"
            )
        self.vocab = self._setting("vocab_size", int)
        if self.vocab < 1:
            raise InputError(f"{files.folder / MLC_CONFIG}: vocab_size must be positive")
        # The cache is made without a sliding window, which is exact until the window fills.
        limits = [self._setting(f"{kind}_window_size", int, -1) for kind in ("context", "sliding")]
        self.context = min((limit for limit in limits if limit > 0), default=None)

    def _setting(self, key: str, kind: type, default: object = None) -> Any:
        value = default if self._config.get(key) is None else self._config[key]
        if type(value) is not kind:
            expected = "a string" if kind is str else "a whole number"
            raise InputError(
                f"{self.files.folder / MLC_CONFIG}: {key} must be {expected}, not {value!r}"
            )
        return value

    def explain(self) -> list[Decision]:
        with sides.building(sides.OURS):
            return mlc_build.explain_folder(self.files.folder, self.target)

    def functions(self) -> tvm.IRModule:
        with sides.building(sides.OURS):
            return mlc_build.offered_functions(self.files.folder, self.target)

    def check_runnable(self) -> None:
        for key in ("tensor_parallel_shards", "pipeline_parallel_stages"):
            if self._setting(key, int, 1) != 1:
                raise InputError(f"bench runs on one device, but {self.files.name} sets {key}")
        model_type = self._setting("model_type", str)
        is_chat = self._setting("model_task", str, "chat") == "chat"
        if not is_chat or any(
            name in model_type for name in ("rwkv", "qwen3_5", "medusa", "eagle")
        ):
            raise InputError(
                f"unsupported architecture {model_type!r}: bench needs a chat model whose only "
                "state is the paged KV cache"
            )
        mlc_build.source_key()  # Says so if MLC-LLM is absent.
        fetch_tensor_cache(self.files)

    def weights(self) -> Path:
        return self.files.folder

    def _definition(self) -> Any:
        return [self._config, mlc_build.source_key()]

    def _compile(self, device: Device, path: Path, options: dict[str, Any]) -> list[Decision]:
        return mlc_build.compile_library(self.files.folder, self.target, device, path, **options)
