"""`dlight-ext explain`: how much of a model the rules take, and why they leave the rest."""

import argparse
import textwrap
from dataclasses import asdict
from typing import Any

from dlight_ext.cli.output import printable, show, stdout_to_stderr
from dlight_ext.cli.subject import Kernels, model_name, open_subject
from dlight_ext.environment.limits import USUAL_PROMPT_TOKENS
from dlight_ext.errors import InputError
from dlight_ext.measure import sides
from dlight_ext.measure.bench.shapes import shapes_work
from dlight_ext.measure.progress import announce
from dlight_ext.pipeline.decisions import Decision, percent
from dlight_ext.pipeline.explain import explain
from dlight_ext.pipeline.shares import Work, count_work
from dlight_ext.targets import parse_target
from dlight_ext.workloads.formats import get_quantization

_WIDTH = 100
_SHARES = ("share_of_macs", "share_of_weights")
_HEADER = "  macs  weights  function"
_INDENT = " " * _HEADER.index("function")


def run(args: argparse.Namespace) -> int:
    target = parse_target(args.target)
    if args.shapes and args.prompt_tokens is not None:
        raise InputError("--prompt-tokens applies to a model, not to --shape")
    with stdout_to_stderr():
        subject, tokens = open_subject(args, target), None
        if isinstance(subject, Kernels):
            work = shapes_work(
                args.kernel, get_quantization(args.quantization), args.shapes, target
            )
        else:
            announce("Building the model's functions")
            tokens = args.prompt_tokens or USUAL_PROMPT_TOKENS
            work = count_work(subject.module, tokens, subject.vocab)
            announce("Offering them to the rules")
        with sides.building(sides.OURS):
            decisions = explain(subject.functions, target)
    return report(args, str(target), subject.quantization, decisions, "stock", work, tokens)


def report(
    args: argparse.Namespace,
    target: str,
    quantization: str,
    decisions: list[Decision],
    other: str,
    work: Work | None = None,
    tokens: int | None = None,
) -> int:
    """`other` is what compiles the functions that no rule takes."""
    work = work or Work()
    functions = [asdict(it) | work.shares([it.function]) for it in decisions]
    functions.sort(key=lambda it: (it["shape"] is None, it["function"]))
    functions.sort(key=lambda it: (it["rule"] is None, *(-(it[key] or 0) for key in _SHARES)))
    document = {
        "model": model_name(args),
        "target": target,
        "quantization": quantization,
        "prompt_tokens": tokens,
        "functions_taken": sum(decision.rule is not None for decision in decisions),
        "functions_borrowing": sum(bool(it.rule) and not work.is_ours(it) for it in decisions),
        **work.taken(decisions),
        "functions": functions,
    }
    return show(args, document, _text(document, other))


def _text(document: dict[str, Any], other: str) -> str:
    sections = []
    for title, is_taken in (("Taken", True), (f"Left to {other}", False)):
        if functions := [it for it in document["functions"] if bool(it["rule"]) == is_taken]:
            lines = [line for function in functions for line in _lines(function)]
            sections.append("\n".join([f"{title}, largest first:", _HEADER, *lines]))
    total = (
        f"The rules take {document['functions_taken']} of {len(document['functions'])} functions"
    )
    names = ("multiply-adds", "weights")
    shares = [
        f"{percent(document[key])} of the {name}"
        for key, name in zip(_SHARES, names, strict=True)
        if document[key] is not None
    ]
    total += f": {' and '.join(shares)}" if shares else ""
    total += f", in a prefill of {tokens} tokens" if (tokens := document["prompt_tokens"]) else ""
    if borrowing := document["functions_borrowing"]:
        total += f". The shares leave out {borrowing} of them, where {other}'s kernels do the work"
    return "\n\n".join([*sections, textwrap.fill(f"{total}.", _WIDTH)])


def _lines(function: dict[str, Any]) -> list[str]:
    macs, weights = (percent(it) if (it := function[key]) else "-" for key in _SHARES)
    about = "; ".join(filter(None, (function["shape"], function["format"])))
    outcome = ": ".join(filter(None, (function["rule"], function["reason"])))
    starts = f"{macs:>6}  {weights:>7}  ", _INDENT + "  ", _INDENT + "  "
    return [
        line
        for start, text in zip(starts, (function["function"], about, outcome), strict=True)
        for line in textwrap.wrap(
            printable(text), _WIDTH, initial_indent=start, subsequent_indent=starts[-1]
        )
    ]
