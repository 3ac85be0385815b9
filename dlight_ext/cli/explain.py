"""`dlight-ext explain`: which functions the rules take, and why they leave the others."""

import argparse
from dataclasses import asdict

from dlight_ext.cli.output import format_table, show, stdout_to_stderr
from dlight_ext.cli.subject import model_name, open_subject
from dlight_ext.measure import sides
from dlight_ext.pipeline.decisions import Decision
from dlight_ext.pipeline.explain import explain
from dlight_ext.targets import parse_target


def run(args: argparse.Namespace) -> int:
    target = parse_target(args.target)
    with stdout_to_stderr():
        subject = open_subject(args, target)
        with sides.building(sides.OURS):
            decisions = explain(subject.functions, target)
    return report(args, str(target), subject.quantization, decisions, "stock")


def report(
    args: argparse.Namespace, target: str, quantization: str, decisions: list[Decision], other: str
) -> int:
    """`other` is what compiles the functions that no rule takes."""
    decisions.sort(key=lambda d: (d.rule is None, d.shape is None, d.function))
    taken = sum(decision.rule is not None for decision in decisions)
    document = {
        "model": model_name(args),
        "target": target,
        "quantization": quantization,
        "functions_taken": taken,
        "functions": [asdict(decision) for decision in decisions],
    }
    rows = [[d.function, d.shape, d.format, d.rule or other, d.reason] for d in decisions]
    table = format_table(["function", "shape", "format", "rule", "reason"], rows)
    total = f"The rules take {taken} of {len(decisions)} functions."
    return show(args, document, f"{table}\n\n{total}")
