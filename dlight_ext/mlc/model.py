"""A model that MLC-LLM has converted, compiled by MLC-LLM's own pipeline in a child process."""

import functools
from pathlib import Path
from typing import Any

import tvm
from msgspec import Struct
from tvm import relax
from tvm.target import Target

from dlight_ext.devices import Device
from dlight_ext.environment.files import file_identity
from dlight_ext.environment.mlc_source import source_key
from dlight_ext.errors import InputError, blamed_on
from dlight_ext.measure.kit.runner import metadata_of
from dlight_ext.measure.models import Model, StoredWeight
from dlight_ext.measure.progress import announce
from dlight_ext.mlc import compiling, parameters
from dlight_ext.mlc.chat import converted_chat
from dlight_ext.mlc.command import run_command_line
from dlight_ext.mlc.worker import Worker
from dlight_ext.options import Options
from dlight_ext.pipeline.decisions import Decision
from dlight_ext.support.cache import cached, source_digest
from dlight_ext.workloads import DEFAULT_QUANTIZATION, STORED
from dlight_ext.workloads.chat import TOKENIZER_FILES, Chat, open_chat
from dlight_ext.workloads.checkpoint import Shards, fetch_tensor_cache
from dlight_ext.workloads.model_config import read_config
from dlight_ext.workloads.model_files import HF_CONFIG, MLC_CONFIG, Count, ModelFiles, typed
from dlight_ext.workloads.stored import open_stored

_WITH_OTHER_STATE = ("rwkv", "qwen3_5", "medusa", "eagle")


class _Settings(Struct):
    quantization: str
    vocab_size: Count
    model_type: str = ""
    model_task: str = "chat"
    context_window_size: int = -1
    sliding_window_size: int = -1
    tensor_parallel_shards: int = 1
    pipeline_parallel_stages: int = 1


class MlcModel(Model):
    original: ModelFiles | None = None  # It has the chat template, which a conversion loses.

    def __init__(self, files: ModelFiles, target: Target, quantization: str | None) -> None:
        """A Hugging Face model's functions can be had without its weights, but it cannot be run."""
        self.files, self.target = files, target
        path = files.folder / (MLC_CONFIG if files.is_mlc else HF_CONFIG)
        self._config = read_config(path)
        with blamed_on(path):
            if not files.is_mlc:
                with Worker() as worker:
                    config = self._config | {"quantization": _chosen(quantization)}
                    self._config = worker.call(compiling.settings_of, config, files)
            settings = self._settings = typed(self._config, _Settings)
        self.quantization, self.vocab = settings.quantization, settings.vocab_size
        if quantization is not None and quantization.strip().lower() != self.quantization:
            raise InputError(
                f"{files.name} is converted to {self.quantization}, not {quantization}: "
                "leave out --quantization"
            )
        # A window over all layers is not switched on, which is exact until it fills. Gemma 3's
        # is part of its library.
        window = -1 if "gemma3" in settings.model_type else settings.sliding_window_size
        limits = settings.context_window_size, window
        self.context = min((limit for limit in limits if limit > 0), default=None)

    def chat(self, message: str) -> Chat | None:
        if self.original is not None:
            return open_chat(self.original, message)
        return open_chat(self.files, message, converted_chat)

    @functools.cached_property
    def module(self) -> tvm.IRModule:
        with Worker() as worker:
            return worker.call(compiling.offered_module, self._job({}))

    def check_runnable(self) -> None:
        self._check_architecture()
        fetch_tensor_cache(self.files)

    def check_exportable(self) -> None:
        parameters.format_of(self.quantization)
        self._check_architecture()

    def stored_weights(self, device: Device, library: Path) -> list[StoredWeight]:
        listed = metadata_of(relax.VirtualMachine(device.load(library), tvm.cpu()))["params"]
        return parameters.stored_weights(listed, self.quantization, self.vocab)

    def _check_architecture(self) -> None:
        for key in ("tensor_parallel_shards", "pipeline_parallel_stages"):
            if getattr(self._settings, key) != 1:
                raise InputError(f"bench runs on one device, but {self.files.name} sets {key}")
        model_type, task = self._settings.model_type, self._settings.model_task
        if task != "chat" or any(name in model_type for name in _WITH_OTHER_STATE):
            raise InputError(
                f"unsupported architecture {model_type!r}: bench needs a chat model whose only "
                "state is the paged KV cache"
            )
        source_key()  # Says so if MLC-LLM is absent.

    def weights(self) -> Path:
        return self.files.folder

    def _definition(self) -> Any:
        return [self._config, source_key()]

    def _compile(self, device: Device, path: Path, options: dict[str, Any]) -> list[Decision]:
        with Worker() as worker:
            lowered, pass_config, decisions = worker.call(compiling.lower, self._job(options))
        with tvm.transform.PassContext(config=pass_config):
            device.export(lowered, self.target, path)
        return decisions

    def _job(self, options: dict[str, Any]) -> compiling.Job:
        return compiling.Job(self._config, str(self.target), Options.current(**options))


def _chosen(quantization: str | None) -> str:
    return (DEFAULT_QUANTIZATION if quantization is None else quantization).strip().lower()


def open_in_mlc(name: str, target: Target, quantization: str | None = None) -> MlcModel:
    """MLC-LLM first converts a Hugging Face model, on the CPU and into the cache."""
    files = ModelFiles.locate(name)
    quantization = files.chosen_format(quantization)
    if files.is_mlc:
        return MlcModel(files, target, quantization)
    files.fetch(TOKENIZER_FILES)
    chosen = _chosen(quantization)
    settings = [files.folder / it for it in (HF_CONFIG, *TOKENIZER_FILES)]
    checkpoint = open_stored(files) if chosen == STORED else Shards(files)
    inputs = [file_identity(it) for it in (*checkpoint.shards, *settings) if it.is_file()]

    def convert(folder: Path) -> None:
        announce("Converting")
        shared = [str(files.folder), f"--quantization={chosen}", f"--output={folder}"]
        for step in (["gen_config", "--conv-template=LM"], ["convert_weight", "--device=cpu"]):
            with Worker() as worker:
                worker.call(run_command_line, [*step, *shared])

    folder = cached("converted", [inputs, chosen, source_key(), source_digest()], convert)
    model = MlcModel(ModelFiles(name, folder), target, chosen)
    model.original = files
    return model
