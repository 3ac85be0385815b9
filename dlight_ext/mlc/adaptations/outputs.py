"""`gen_config` and `convert_weight` leave their output folder as it was unless they succeed."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from dlight_ext.environment.files import check_writable, temporary_beside
from dlight_ext.errors import InputError
from dlight_ext.mlc.adaptations import replaces
from dlight_ext.pipeline.patches import Function

_INDEX = "tensor-cache.json"


def write_whole_folders() -> None:
    """Call this before MLC-LLM's command line is imported, which binds these functions."""
    from mlc_llm.interface import convert_weight, gen_config
    from mlc_llm.interface.help import HELP
    from mlc_llm.support.argparse import ArgumentParser

    folders = HELP["output_quantize"], HELP["output_gen_mlc_chat_config"]

    @replaces(ArgumentParser, "add_argument")
    def add_argument(original: Function, *args: Any, **settings: Any) -> Any:
        if "--output" in args and settings.get("help", "").startswith(folders):
            settings["type"] = Path  # MLC-LLM's would make the folder at once.
        return original(*args, **settings)

    def run(original: Function, output: Path, **arguments: Any) -> None:
        with staged(output) as folder:
            original(output=folder, **arguments)
        print(f"Wrote {output}")

    replaces(gen_config, "gen_config")(run)
    replaces(convert_weight, "convert_weight")(run)


@contextmanager
def staged(output: Path) -> Iterator[Path]:
    """A folder on the same disk, whose files move to `output` if the block succeeds."""
    if os.path.lexists(output) and not output.is_dir():
        raise InputError(f"cannot write {output}: it is not a folder")
    check_writable(output / _INDEX)
    nearest = next(it for it in (output, *output.absolute().parents) if it.exists())
    with temporary_beside(nearest / "output") as folder:
        folder.mkdir()
        yield folder
        output.mkdir(parents=True, exist_ok=True)
        # The index goes last, so that it never lists a shard that is not there yet.
        for path in sorted(folder.iterdir(), key=lambda it: it.name == _INDEX):
            path.replace(output / path.name)
