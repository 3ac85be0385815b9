"""`dlight-ext explain`: which functions the rules take, and why they leave the others."""

import argparse
from dataclasses import asdict

from dlight_ext.cli import arguments
from dlight_ext.cli.output import format_table, print_json, stdout_to_stderr


def add_parser(subparsers: arguments.Subparsers) -> None:
    summary = "show which functions of a model the rules take, and why not the others"
    parser = subparsers.add_parser("explain", help=summary, description=f"S{summary[1:]}.")
    arguments.add_subject(parser)
    arguments.add_json(parser)
    parser.set_defaults(run=run)


def run(args: argparse.Namespace) -> int:
    from dlight_ext.measure.bench.shapes import shapes_module
    from dlight_ext.measure.bench.tpu import explain_model
    from dlight_ext.measure.models import open_model
    from dlight_ext.pipeline.explain import explain
    from dlight_ext.targets import names_tpu, parse_target
    from dlight_ext.workloads.formats import get_quantization

    is_tpu, name = names_tpu(args.target), arguments.model(args)
    target = args.target if is_tpu else parse_target(args.target)
    with stdout_to_stderr():
        if name is None:
            weight_format = get_quantization(arguments.shape_quantization(args))
            quantization = weight_format.name
            if is_tpu:
                arguments.require_linear(args, "a TPU")
            mod = shapes_module(args.kernel, weight_format, args.shapes, target)
            decisions = explain(mod, target)
        elif is_tpu:
            weight_format = get_quantization(arguments.shape_quantization(args))
            quantization, decisions = weight_format.name, explain_model(name, target, weight_format)
        else:
            model = open_model(name, target, args.quantization)
            quantization, decisions = model.quantization, model.explain()
    decisions.sort(key=lambda d: (d.rule is None, d.shape is None, d.function))
    taken = sum(decision.rule is not None for decision in decisions)
    if args.json:
        print_json(
            {
                "model": name,
                "target": str(target),
                "quantization": quantization,
                "functions_taken": taken,
                "functions": [asdict(decision) for decision in decisions],
            }
        )
    else:
        fallback = "XLA" if is_tpu else "stock"
        rows = [[d.function, d.shape, d.format, d.rule or fallback, d.reason] for d in decisions]
        print(format_table(["function", "shape", "format", "rule", "reason"], rows))
        print(f"\nThe rules take {taken} of {len(decisions)} functions.")
    return 0
