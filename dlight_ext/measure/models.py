"""A model to measure: what every kind provides, and a checkpoint on the built-in Llama."""

import functools
import json
from abc import ABC, abstractmethod
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import tvm
from tvm.target import Target

from dlight_ext.decision import Decision
from dlight_ext.devices import Device
from dlight_ext.environment.files import file_identity
from dlight_ext.gpu.cuda.chips import chip_for
from dlight_ext.measure import sides
from dlight_ext.measure.progress import track
from dlight_ext.options import Options, configure
from dlight_ext.rules import tuned
from dlight_ext.support.cache import cached, source_digest
from dlight_ext.workloads import STORED, lowering
from dlight_ext.workloads.chat import Chat, open_chat
from dlight_ext.workloads.checkpoint import Checkpoint
from dlight_ext.workloads.formats import Quantization, StoredTensor, get_quantization
from dlight_ext.workloads.formats.stored import DTYPE, format_of
from dlight_ext.workloads.llama.config import LlamaConfig
from dlight_ext.workloads.llama.model import build_module
from dlight_ext.workloads.llama.weights import (
    AsStored,
    check_checkpoint,
    list_weights,
    write_weights,
)
from dlight_ext.workloads.model_files import HF_CONFIG, ModelFiles
from dlight_ext.workloads.stored import StoredCheckpoint, open_stored

_LIBRARY = "library.so"
_DECISIONS = "decisions.json"


@dataclass(frozen=True)
class StoredWeight:
    """The parameters that hold a matrix of so many `columns`, a stack of them, or a vector."""

    tensors: tuple[StoredTensor, ...]
    format: Quantization
    columns: int | None


class Model(ABC):
    """Opening a model reads its config, and for `stored` its tensors' headers.

    `context` is None when it has no limit.
    """

    files: ModelFiles
    target: Target
    quantization: str
    vocab: int
    context: int | None

    def chat(self, message: str) -> Chat | None:
        """None if the model has no tokenizer."""
        return open_chat(self.files, message)

    @property
    @abstractmethod
    def module(self) -> tvm.IRModule:
        """The model as it reaches the rules."""

    @functools.cached_property
    def functions(self) -> tvm.IRModule:
        """The TIR functions that the rules are offered."""
        return lowering.tir_functions(self.module)

    @abstractmethod
    def check_runnable(self) -> None:
        """Fetch the weights, and refuse at once whatever would fail after compiling."""

    @abstractmethod
    def check_exportable(self) -> None:
        """Refuse at once whatever would fail to run on random weights."""

    @abstractmethod
    def stored_weights(self, device: Device, library: Path) -> list[StoredWeight]:
        """What either side's library takes as its parameters."""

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


class BuiltinModel(Model):
    """With `scoring`, its prefill gives the logits of every position."""

    def __init__(
        self, files: ModelFiles, target: Target, quantization: str | None, scoring: bool = False
    ) -> None:
        self.files, self.target, self._scoring = files, target, scoring
        self._format = format_of(None) if quantization == STORED else get_quantization(quantization)
        self._config = LlamaConfig.read(files.folder / HF_CONFIG, quantization == STORED)
        if quantization == STORED:
            checkpoint = open_stored(files)
            check_checkpoint(checkpoint, list_weights(self._config, self._format))
            self._format = AsStored(STORED, DTYPE, "NK", checkpoint)
        self.quantization = self._format.name
        self.vocab, self.context = self._config.vocab, self._config.context

    @functools.cached_property
    def module(self) -> tvm.IRModule:
        with sides.building(sides.OURS):
            return lowering.fuse(self._graph, self.target)

    @functools.cached_property
    def _graph(self) -> tvm.IRModule:
        return build_module(self._config, self._format, self.target, self._scoring)

    @functools.cached_property
    def _checkpoint(self) -> Checkpoint | StoredCheckpoint:
        if isinstance(self._format, AsStored):
            return self._format.checkpoint
        checkpoint = Checkpoint(self.files)
        check_checkpoint(checkpoint, list_weights(self._config, self._format))
        return checkpoint

    def check_runnable(self) -> None:
        _ = self._checkpoint

    def check_exportable(self) -> None:
        """Every format of ours can quantize random weights."""

    def stored_weights(self, device: Device, library: Path) -> list[StoredWeight]:
        weights = list_weights(self._config, self._format)
        return [StoredWeight(it.stored(), it.format, it.columns) for it in weights]

    def weights(self) -> Path:
        def build(folder: Path) -> None:
            weights = track(list_weights(self._config, self._format), "Quantizing")
            write_weights(self._checkpoint, weights, folder)

        shards = [file_identity(shard) for shard in self._checkpoint.shards]
        return cached("weights", [source_digest(), self._definition(), shards], build)

    def _definition(self) -> Any:
        weights = [(it.name, repr(it.format)) for it in list_weights(self._config, self._format)]
        return [repr(self._config), weights, self._scoring]

    def _compile(self, device: Device, path: Path, options: dict[str, Any]) -> list[Decision]:
        graph = self._graph  # Both sides get the attention that fits the target.
        with configure(**options):
            fused = lowering.fuse(graph, self.target)
        scheduled, decisions = sides.schedule(fused, self.target, options)
        device.export(lowering.lower(scheduled, self.target), self.target, path)
        return decisions
