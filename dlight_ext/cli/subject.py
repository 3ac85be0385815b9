"""What a command works on: a model, or single kernels of the given shapes."""

import argparse
from dataclasses import dataclass

from tvm import IRModule
from tvm.target import Target

from dlight_ext.environment.mlc_source import find_package
from dlight_ext.errors import InputError, SetupError, install_hint
from dlight_ext.measure.bench.shapes import shapes_module
from dlight_ext.measure.check.trial import DEFAULT_COLUMNS
from dlight_ext.measure.models import BuiltinModel, Model
from dlight_ext.mlc.model import MlcModel, open_in_mlc
from dlight_ext.workloads import DEFAULT_MODEL
from dlight_ext.workloads.formats import get_quantization
from dlight_ext.workloads.kinds import KERNELS
from dlight_ext.workloads.llama.config import NotBuiltIn
from dlight_ext.workloads.model_files import ModelFiles


@dataclass(frozen=True)
class Kernels:
    """As much of a `Model` as single kernels have."""

    functions: IRModule
    quantization: str
    vocab: int = DEFAULT_COLUMNS


def model_name(args: argparse.Namespace) -> str | None:
    """None if the arguments name shapes."""
    if args.shapes and args.model is not None:
        raise InputError("give a model or --shape, not both")
    if args.kernel != "linear" and not args.shapes:
        raise InputError(f"--kernel {args.kernel} needs --shape {KERNELS[args.kernel].sizes}")
    return None if args.shapes else DEFAULT_MODEL if args.model is None else args.model


def open_model(
    name: str, target: Target, quantization: str | None = None, to_run: bool = False
) -> Model:
    """`name` is a folder, a GGUF file or a Hugging Face name. Some have their own quantization."""
    files = ModelFiles.locate(name)
    quantization = files.chosen_format(quantization)
    try:
        return (MlcModel if files.is_mlc else BuiltinModel)(files, target, quantization)
    except NotBuiltIn as refusal:
        try:
            find_package()
        except SetupError as absence:
            raise InputError(
                f"{refusal}. MLC-LLM has other models, but {absence}, and {install_hint('mlc')}"
            ) from None
    return (
        open_in_mlc(name, target, quantization) if to_run else MlcModel(files, target, quantization)
    )


def open_subject(args: argparse.Namespace, target: Target) -> Model | Kernels:
    if (name := model_name(args)) is not None:
        return open_model(name, target, args.quantization)
    weight_format = get_quantization(args.quantization)
    functions = shapes_module(args.kernel, weight_format, args.shapes, target)
    return Kernels(functions, weight_format.name)
