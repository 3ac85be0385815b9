"""`--quantization stored`: reading a checkpoint that is quantized already, and keeping its codes.

Each reader gives a `StoredCheckpoint`, whose tensors have the names and shapes that they have in
the unquantized Hugging Face model. So the models that use one know nothing of its format.
"""

from dlight_ext.workloads.gguf_model import WEIGHTS
from dlight_ext.workloads.model_files import HF_CONFIG, ModelFiles
from dlight_ext.workloads.quantized_checkpoints import stored_settings
from dlight_ext.workloads.stored.from_gguf import read_gguf
from dlight_ext.workloads.stored.from_safetensors import read_safetensors
from dlight_ext.workloads.stored.tensors import StoredCheckpoint

__all__ = ["StoredCheckpoint", "open_stored"]


def open_stored(files: ModelFiles) -> StoredCheckpoint:
    """Check every tensor's type and shape, but read no matrix."""
    settings = stored_settings(files.folder / HF_CONFIG)
    if settings.method == "gguf":
        return read_gguf((files.folder / WEIGHTS).resolve())
    return read_safetensors(files, settings)
