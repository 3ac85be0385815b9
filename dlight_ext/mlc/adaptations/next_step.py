"""A compile's log ends with the command that measures the gain."""

import shlex
from pathlib import Path
from typing import Any

from tvm.target import Target

from dlight_ext import targets
from dlight_ext.environment import nvidia_driver
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.options import is_enabled
from dlight_ext.pipeline.decisions import announce
from dlight_ext.pipeline.patches import Function
from dlight_ext.rules.backends import backend_of


def suggest_bench() -> None:
    """Call this before MLC-LLM's command line is imported, which binds these functions."""
    from mlc_llm.interface import compile
    from mlc_llm.support import auto_config

    configs: list[Path] = []

    @replaces(auto_config, "detect_mlc_chat_config")
    def detect(original: Function, name: str) -> Path:
        configs.append(original(name))
        return configs[-1]

    @replaces(compile, "_compile")
    def compiled(original: Function, args: Any, config: Any) -> None:
        original(args, config)
        parts = ("tensor_parallel_shards", "pipeline_parallel_stages")
        can_bench = (
            args.model.model_task == "chat"
            and compile._infer_kv_state_kind(args.model.name) == "kv_cache"
            and all(getattr(config, it, 1) == 1 for it in parts)
            and all(getattr(args.overrides, it) in (None, 1) for it in parts)
        )
        if configs and can_bench and is_enabled() and backend_of(args.target) is not None:
            command = bench_command(configs[-1].parent, args.target)
            announce(f"dlight_ext: to measure the gain, run: {command}")


def bench_command(folder: Path, target: Target) -> str:
    command = ["dlight-ext", "bench", str(folder), "--target", targets.short_name(target)]
    if target.kind.name != "cuda":
        command += ["--rpc", "127.0.0.1:9090"]
    elif not nvidia_driver.first_card():
        command += ["--export", "kit"]
    return shlex.join(command)
